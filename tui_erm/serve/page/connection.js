// A WebSocket that comes back by itself. Its ticket lasts as long as the tab, and leads to the guest's own place.
const CLOSED = 4000, NEEDS_NEW_TICKET = 4001; // the server's close codes
const PING_MS = 5000, FIRST_RETRY_MS = 250, LONGEST_RETRY_MS = 4000;
const MOST_SILENT_PINGS = 2;
const STALE_LINK = "This link no longer works. Ask your lecturer for the new one.";

function newTicket() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function keptTicket(renew = false) {
  try {
    if (renew || !sessionStorage.ticket) sessionStorage.ticket = newTicket();
    return sessionStorage.ticket;
  } catch {
    return newTicket(); // with cookies blocked there is no storage, and only a reload loses the place
  }
}

export class Connection {
  #ticket = keptTicket();
  #socket = null;
  #wanted = false;
  #retry;
  #retryMs = FIRST_RETRY_MS;
  #silentPings = 0;

  // `on` has a method for each thing that can happen, and for each message of the server's.
  constructor(size, on) {
    Object.assign(this, { size, on });
    setInterval(() => this.#ping(), PING_MS);
    addEventListener("pagehide", () => this.#drop());
    for (const name of ["pageshow", "online"]) addEventListener(name, () => this.#wanted && !this.#socket && this.open());
  }

  open() {
    this.#drop();
    this.#wanted = true;
    const query = new URLSearchParams({ ...this.size(), ticket: this.#ticket });
    this.#socket = Object.assign(new WebSocket(new URL(`ws?${query}`, location).href.replace(/^http/, "ws")), {
      binaryType: "arraybuffer",
      onopen: () => this.on.opened(),
      onmessage: ({ data }) => this.#hear(data),
      onclose: (event) => this.#ended(event),
    });
  }

  send(...message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #hear(data) {
    this.#silentPings = 0;
    this.#retryMs = FIRST_RETRY_MS;
    if (typeof data !== "string") return this.on.picture(new Uint8Array(data));
    const [name, content] = JSON.parse(data);
    if (name === "ping") this.send("pong");
    else this.on[name]?.(content);
  }

  // A browser can take minutes to notice that a link has gone silent.
  #ping() {
    if (!this.#socket) return;
    if (this.#silentPings++ < MOST_SILENT_PINGS) this.send("ping");
    else this.#ended({});
  }

  #ended({ code, reason }) {
    this.#drop();
    if (code === CLOSED) {
      this.#wanted = false;
      this.on.closed(reason);
    } else if (code === NEEDS_NEW_TICKET) {
      this.#ticket = keptTicket(true);
      this.open();
    } else {
      this.on.lost();
      this.#checkLink();
      this.#retry = setTimeout(() => this.open(), this.#retryMs * (1 + Math.random())); // a class must not return as one
      this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
    }
  }

  // A server that was started again has another link, and a WebSocket never says why it was refused.
  async #checkLink() {
    const response = await fetch("./", { method: "HEAD", cache: "no-store" }).catch(() => null);
    if (response?.status === 404 && this.#wanted) this.#ended({ code: CLOSED, reason: STALE_LINK });
  }

  #drop() {
    clearTimeout(this.#retry);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#silentPings = 0;
  }
}
