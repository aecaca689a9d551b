// xterm.js turns no touch into a drag, so one finger reports itself as the mouse's left button. Two fingers zoom.
import { screenOf } from "./terminal.js";

const SLIP = 6; // pixels that a finger may move, and still tap
const press = (cell) => `\x1b[<0;${cell}M`, drag = (cell) => `\x1b[<32;${cell}M`, release = (cell) => `\x1b[<0;${cell}m`;

export function dragByTouch(box, terminal, type) {
  let first = null; // the finger's first event; its press waits until it is no pinch
  let reported = null; // the last cell of a drag

  function cellOf({ clientX, clientY }) {
    const { left, top, width, height } = screenOf(terminal);
    const place = (share, count) => Math.min(Math.max(Math.ceil(share * count), 1), count);
    return `${place((clientX - left) / width, terminal.cols)};${place((clientY - top) / height, terminal.rows)}`;
  }

  function end() {
    if (reported) type(release(reported));
    first = reported = null;
  }

  box.onpointerdown = (event) => {
    if (event.pointerType === "mouse") return;
    event.preventDefault(); // or the browser would click as well
    end();
    if (event.isPrimary && terminal.element.contains(event.target)) first = event;
  };
  box.onpointermove = (event) => {
    if (event.pointerId !== first?.pointerId) return;
    if (!reported && Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < SLIP) return;
    if (!reported) type(press((reported = cellOf(first))));
    if (cellOf(event) !== reported) type(drag((reported = cellOf(event))));
  };
  box.onpointerup = () => {
    if (first && !reported) type(press((reported = cellOf(first))));
    end();
  };
  box.onpointercancel = end;
}
