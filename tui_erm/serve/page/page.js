// Joins the parts of the page: the terminal, the connection, and the words and buttons around them.
import { showCaption, wireQuestion } from "./caption.js";
import { Connection } from "./connection.js";
import { fit, startTerminal } from "./terminal.js";
import { dragByTouch } from "./touch.js";

const LARGEST_UPLOAD = 100_000; // bytes; the server refuses a file that is cut after one more
const touchScreen = matchMedia("(pointer: coarse)");
const upright = matchMedia("(orientation: portrait) and ((pointer: coarse) or (max-width: 700px))");
const element = (id) => document.getElementById(id);

const terminal = await startTerminal(element("terminal"));
const size = () => ({ width: terminal.cols, height: terminal.rows });
const connection = new Connection(size, {
  opened() {
    terminal.reset();
    layOut();
    connection.send("resize", size());
  },
  picture(bytes) {
    document.body.dataset.state = "open";
    terminal.write(bytes);
  },
  caption: (caption) => showCaption(caption, type, openKeyboard),
  download: (key) => Object.assign(document.createElement("a"), { href: `download/${key}`, download: "" }).click(),
  choose_file: () => element("file").click(),
  lost() {
    if (document.body.dataset.state === "open") document.body.dataset.state = "lost";
  },
  closed(reason) {
    document.body.dataset.state = "closed";
    element("reason").textContent = reason || "The playground is closed.";
    element("closed").showModal();
  },
});

function type(keys) {
  connection.send("stdin", keys);
}

function layOut() {
  document.body.classList.toggle("upright", upright.matches);
  connection.send("layout", upright.matches);
  fit(terminal, element("picture"));
}

function openKeyboard() {
  terminal.textarea.blur();
  terminal.textarea.inputMode = "text";
  terminal.focus();
}

// The terminal has the keys, but on a touch screen that must not bring up a keyboard.
function takeKeys() {
  if (touchScreen.matches) terminal.textarea.inputMode = "none";
  terminal.focus();
}

async function upload(file) {
  const bytes = new Uint8Array(await file.slice(0, LARGEST_UPLOAD + 1).arrayBuffer());
  connection.send("open", file.name, btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));
}

terminal.onData(type);
terminal.onResize(() => connection.send("resize", size()));
dragByTouch(element("picture"), terminal, type);
wireQuestion((text) => connection.send("guess", text), type);
upright.onchange = layOut;
new ResizeObserver(() => fit(terminal, element("picture"))).observe(element("picture"));

// Where there is a real keyboard, no click or guess may leave it without effect.
addEventListener("click", ({ target }) => {
  if (touchScreen.matches ? target.closest("#picture") : !target.closest("input, dialog")) takeKeys();
});
element("question").addEventListener("submit", () => touchScreen.matches || takeKeys());

element("closed").onclose = () => {
  document.body.dataset.state = "opening";
  connection.open();
  takeKeys();
};

element("file").onchange = async ({ target }) => {
  await upload(target.files[0]);
  target.value = ""; // or the same file could not be chosen twice
};
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  if (event.dataTransfer.files.length) upload(event.dataTransfer.files[0]);
});

// The right button belongs to the playground. ctrl+c belongs to the browser, where it copies instead of quitting.
element("picture").oncontextmenu = (event) => event.preventDefault();
addEventListener("keydown", (event) => event.ctrlKey && event.code === "KeyC" && event.stopPropagation(), true);

layOut();
takeKeys();
connection.open();
