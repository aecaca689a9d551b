// Adapts textual-serve's terminal, which has no options, by standing in for the three things that it calls.
"use strict";

const CELL_WIDTH = 0.602, CELL_HEIGHT = 1.17; // in font sizes
const COLUMNS = 84, ROWS = 30, LARGEST_FONT = 22;

// The largest that fits the window, and makes a cell a whole number of pixels wide: the terminal rounds cells down.
function fontSize() {
  const fitting = Math.min(innerWidth / COLUMNS / CELL_WIDTH, innerHeight / ROWS / CELL_HEIGHT, LARGEST_FONT);
  const pixels = Math.max(3, Math.floor(fitting * CELL_WIDTH * devicePixelRatio));
  return (pixels + 0.1) / CELL_WIDTH / devicePixelRatio;
}

// It measures a cell once, at its start, so that must wait for the font.
const startTerminal = window.onload;
window.onload = async () => {
  history.replaceState(null, "", location.pathname); // it would act on a query
  const terminal = document.getElementById("terminal");
  terminal.dataset.fontSize = fontSize();
  terminal.dataset.sessionWebsocketUrl = new URL("ws", location).href.replace(/^http/, "ws");
  await document.fonts.load('16px "Roboto Mono"').catch(console.error);
  startTerminal();
  terminal.querySelector("textarea").focus();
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
