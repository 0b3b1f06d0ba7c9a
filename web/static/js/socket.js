// One websocket for the page. It reconnects by itself, and plain requests serve meanwhile.
// On a static site the same messages go to the engine instead.
import { isStatic } from "./address.js";
import * as engine from "./engine.js";

/**
 * @typedef {object} Request
 * @property {number} id
 * @property {string} tool
 * @property {string} query
 * @property {string} slot
 * @property {number} width
 * @property {boolean} form
 * @property {string[]} sections
 * @property {string[]} fields
 * @property {string[]} unfolded
 * @property {boolean} edited
 * @property {boolean} blank
 * @property {boolean} paced
 */

/**
 * @typedef {object} Frame
 * @property {number} id
 * @property {string} [slot]
 * @property {boolean} done
 * @property {boolean} [stopped]
 * @property {string} [html]
 * @property {string} [link]
 * @property {string} [form]
 * @property {string} [problem]
 * @property {{code: string, param?: string, message: string}} [error]
 */

/** @typedef {{request: Request, receive: (frame: Frame) => void, done: boolean, fetching?: AbortController}} Exchange */

/** The newest request of each slot. @type {Map<string, Exchange>} */
const exchanges = new Map();
/** @type {WebSocket | undefined} */
let socket;
let failures = 0;

engine.events.addEventListener("frame", (event) => deliver(JSON.parse(/** @type {CustomEvent} */ (event).detail)));
engine.events.addEventListener("failed", (event) => {
  const message = /** @type {CustomEvent} */ (event).detail;
  for (const { request, done } of exchanges.values()) {
    if (!done) deliver({ id: request.id, slot: request.slot, done: true, error: { code: "engine", message } });
  }
});

addEventListener("pageshow", ({ persisted }) => {
  if (!isStatic || !persisted || !document.querySelector("[data-live]")) return;
  connect();
  resume();
});

/**
 * @param {object} message
 * @returns {boolean} whether there was a way to send it
 */
function post(message) {
  if (isStatic) engine.send(JSON.stringify(message));
  else if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  else return false;
  return true;
}

export function connect() {
  if (isStatic) engine.start();
  if (isStatic || socket) return;
  socket = new WebSocket(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/ws`);
  socket.onopen = () => {
    failures = 0;
    document.body.dataset.socket = "open";
    resume();
  };
  socket.onmessage = (event) => deliver(JSON.parse(event.data));
  socket.onclose = () => {
    const wasOpen = document.body.dataset.socket === "open";
    socket = undefined;
    document.body.dataset.socket = "closed";
    if (wasOpen) resume();
    // Spread out, so that a class does not come back all at once.
    setTimeout(connect, Math.min(250 * 2 ** failures++, 5000) * (0.5 + Math.random()));
  };
}

/**
 * @param {Request} request
 * @param {(frame: Frame) => void} receive
 */
export function send(request, receive) {
  exchanges.get(request.slot)?.fetching?.abort();
  const exchange = { request, receive, done: false };
  exchanges.set(request.slot, exchange);
  transmit(exchange);
}

/** @param {string} slot */
export function cancel(slot) {
  const exchange = exchanges.get(slot);
  if (!exchange || exchange.done) return;
  if (exchange.fetching) {
    exchange.fetching.abort();
    deliver({ id: exchange.request.id, slot, done: true, error: { code: "stopped", message: "Stopped." } });
  } else {
    post({ id: exchange.request.id, cancel: true });
  }
}

function resume() {
  for (const exchange of exchanges.values()) {
    if (!exchange.done) transmit(exchange);
  }
}

/** @param {Exchange} exchange */
function transmit(exchange) {
  const earlier = exchange.fetching;
  exchange.fetching = undefined;
  if (post(exchange.request)) {
    // The socket joins the plain request's job before that lets go of it.
    setTimeout(() => earlier?.abort(), 200);
    return;
  }
  const fetching = (exchange.fetching = new AbortController());
  const { id, slot } = exchange.request;
  fetch("/frame", { method: "POST", body: JSON.stringify(exchange.request), signal: fetching.signal })
    .then((response) => response.json())
    .then((frame) => deliver({ id, slot, done: true, ...frame }))
    .catch(() => {
      if (fetching.signal.aborted) return;
      // Not done, so it is sent again when the socket is back.
      deliver({ id, slot, done: false, error: { code: "offline", message: "The server cannot be reached. Trying again…" } });
    });
}

/** @param {Frame} frame */
function deliver(frame) {
  const exchange = [...exchanges.values()].find(({ request }) => request.id === frame.id) ?? exchanges.get(frame.slot ?? "");
  if (!exchange) return;
  if (frame.done && frame.id === exchange.request.id) exchange.done = true;
  exchange.receive(frame);
  // The next partial frame is asked for once this one is on screen, so Stop never waits behind a queue of them.
  if (!frame.done && !frame.error) requestAnimationFrame(() => setTimeout(() => post({ id: frame.id, next: true })));
}
