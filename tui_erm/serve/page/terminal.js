// Takes the xterm.js terminal out of textual-serve's script, which has no options, and fits it to the window.
const CELL_WIDTH = 0.602, CELL_HEIGHT = 1.17; // in font sizes
const SMALLEST = [80, 24], ROOMY = [84, 30], LARGEST = [160, 50]; // columns and rows
const READABLE_FONT = 15, LARGE_FONT = 22;

// The script keeps its session to itself, so we catch that as it is given its `fitAddon`, and stop it connecting.
const theirStart = window.onload;
window.onload = null;

export async function startTerminal(element) {
  history.replaceState(null, "", location.pathname); // it would act on a query
  await document.fonts.load('16px "Roboto Mono"').catch(console.error); // it measures a cell at its start
  element.dataset.fontSize = READABLE_FONT;
  let session;
  function catchSession(value) {
    session = Object.assign(Object.defineProperty(this, "fitAddon", { value }), { connect() {}, fit() {} });
  }
  Object.defineProperty(Object.prototype, "fitAddon", { configurable: true, set: catchSession });
  theirStart();
  delete Object.prototype.fitAddon;
  session.socket = { send() {} };
  return session.terminal;
}

// The font follows the box. Beyond a readable size, more room goes first to more cells, and then to the font again.
export function fit(terminal, box) {
  const { width, height } = box.getBoundingClientRect();
  const holding = ([columns, rows]) => Math.min(width / columns / CELL_WIDTH, height / rows / CELL_HEIGHT);
  const font = Math.max(
    Math.min(holding(SMALLEST), READABLE_FONT),
    Math.min(holding(ROOMY), LARGE_FONT),
    holding(LARGEST),
  );
  // The terminal rounds a cell's width down to whole pixels, and its height up.
  let pixels = Math.max(3, Math.floor(font * CELL_WIDTH * devicePixelRatio));
  let cell = cellAt(terminal, pixels);
  while (pixels > 3 && cell.height * SMALLEST[1] > height + 1) cell = cellAt(terminal, --pixels);

  const within = (count, axis) => Math.min(Math.max(Math.floor(count), SMALLEST[axis]), LARGEST[axis]);
  terminal.resize(within(width / cell.width, 0), within(height / cell.height, 1));
}

function cellAt(terminal, pixels) {
  terminal.options.fontSize = (pixels + 0.1) / CELL_WIDTH / devicePixelRatio;
  const { width, height } = screenOf(terminal);
  return { width: width / terminal.cols, height: height / terminal.rows };
}

export function screenOf(terminal) {
  return terminal.element.querySelector(".xterm-screen").getBoundingClientRect();
}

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
