// Adapts textual-serve's terminal, which has no options, by standing in for what it calls.
"use strict";

const CELL_WIDTH = 0.602, CELL_HEIGHT = 1.17; // in font sizes
const ROOMY = [84, 30], TIGHT = [83, 25]; // columns and rows, with some to spare for rounding
const LARGEST_FONT = 22;

// The largest that fits the window, and makes a cell a whole number of pixels wide: the terminal rounds cells down.
function fontSize([columns, rows]) {
  const fitting = Math.min(innerWidth / columns / CELL_WIDTH, innerHeight / rows / CELL_HEIGHT, LARGEST_FONT);
  const pixels = Math.max(3, Math.floor(fitting * CELL_WIDTH * devicePixelRatio));
  return (pixels + 0.1) / CELL_WIDTH / devicePixelRatio;
}

// It keeps its session to itself, so we catch that as it is given its `fitAddon`.
const theirStart = window.onload;
function startTerminal() {
  let session;
  function catchSession(value) {
    session = Object.defineProperty(this, "fitAddon", { value });
  }
  Object.defineProperty(Object.prototype, "fitAddon", { configurable: true, set: catchSession });
  theirStart();
  delete Object.prototype.fitAddon;
  return session;
}

// It measures a cell at its start, so that must wait for the font.
window.onload = async () => {
  history.replaceState(null, "", location.pathname); // it would act on a query
  const terminal = document.getElementById("terminal");
  const openingFont = fontSize(ROOMY);
  terminal.dataset.fontSize = openingFont;
  terminal.dataset.sessionWebsocketUrl = new URL("ws", location).href.replace(/^http/, "ws");
  await document.fonts.load('16px "Roboto Mono"').catch(console.error);
  const session = startTerminal();
  session.terminal.focus();
  addEventListener("click", () => session.terminal.focus()); // the margin would take the keys away
  window.onresize = () => {
    session.terminal.options.fontSize = Math.min(openingFont, fontSize(TIGHT));
    session.fit();
  };
};

// Over plain HTTP a browser has only the older way to copy.
navigator.clipboard ??= {
  async writeText(text) {
    function fill(event) {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
      event.stopPropagation();
    }
    addEventListener("copy", fill, true);
    document.execCommand("copy");
    removeEventListener("copy", fill, true);
  },
};

// The server says why a session ended. The terminal would also send before the socket is open, which throws.
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    this.addEventListener("close", ({ reason, wasClean }) => {
      const otherwise = wasClean ? "The playground is closed." : "The connection to the server was lost.";
      document.getElementById("reason").textContent = reason || otherwise;
    });
  }

  send(data) {
    if (this.readyState === this.OPEN) super.send(data);
  }
};

// It would open a download in a pop-up, which browsers block, and at an address without the token.
window.open = (address) => {
  const download = address?.match(/download\/\w+$/);
  if (download) Object.assign(document.createElement("a"), { href: download[0], download: "" }).click();
  return null;
};

// The right button belongs to the playground. ctrl+c belongs to the browser, where it copies instead of quitting.
addEventListener("contextmenu", (event) => event.preventDefault());
addEventListener("keydown", (event) => event.ctrlKey && event.code === "KeyC" && event.stopPropagation(), true);
