// The page's side of the static site's engine: the server's Go code, as WebAssembly in a worker.
import { isStatic, place, root } from "./address.js";
import { all } from "./dom.js";

/** @typedef {{resolve: (reply: any) => void, reject: (error: Error) => void}} Waiter */

/** @type {Worker | undefined} */
let worker;
let lastCall = 0;
/** @type {Map<number, Waiter>} */
const waiters = new Map();

/** Sends "frame" and "failed" events, whose detail is the frame's JSON or what went wrong. */
export const events = new EventTarget();
export let isReady = false;

export function start() {
  if (worker) return worker;
  worker = new Worker(new URL("../worker/worker.js", import.meta.url), { type: "module" });
  worker.onerror = () => fail("The engine could not start in this browser.");
  worker.onmessage = ({ data }) => receive(data);
  const program = place(document.body.dataset.engine ?? "");
  worker.postMessage({ start: { program, root, origin: location.origin, hasWebAssembly: typeof WebAssembly === "object" } });
  return worker;
}

/** @param {{frame?: string, loaded?: number, ready?: boolean, failed?: string, call?: number, reply?: any}} message */
function receive({ frame, loaded, ready, failed, call, reply }) {
  if (frame) events.dispatchEvent(new CustomEvent("frame", { detail: frame }));
  if (loaded) for (const bar of all(document, "[data-engine-progress]")) bar.setAttribute("value", String(loaded));
  if (ready) {
    isReady = true;
    document.body.dataset.socket = "open";
  }
  if (failed) fail(failed);
  if (call) {
    waiters.get(call)?.resolve(reply);
    waiters.delete(call);
  }
}

function end() {
  worker?.terminate();
  worker = undefined;
  isReady = false;
  document.body.dataset.socket = "closed";
}

// A page that the browser keeps for Back would hold on to its memory, and to a download that the next page needs.
if (isStatic) addEventListener("pagehide", end);

/**
 * Gives up on this worker. The next request starts another, which may do for a smaller file.
 * @param {string} cause
 */
function fail(cause) {
  end();
  for (const { reject } of waiters.values()) reject(new Error(`${cause} The ulpscope program does the same on your own machine.`));
  waiters.clear();
  events.dispatchEvent(new CustomEvent("failed", { detail: cause }));
}

/** @param {string} message in the socket's protocol */
export function send(message) {
  start().postMessage({ message });
}

/**
 * @param {object} request
 * @returns {Promise<any>}
 */
function call(request) {
  return new Promise((resolve, reject) => {
    waiters.set(++lastCall, { resolve, reject });
    start().postMessage({ call: lastCall, ...request });
  });
}

/**
 * Answers as the server would.
 * @param {string} link
 * @param {string} [body]
 */
export async function ask(link, body = "") {
  const { content, name, type, refusal } = await call({ link, body });
  if (refusal) return new Response(refusal, { status: 400 });
  const disposition = `attachment; filename*=utf-8''${encodeURIComponent(name)}`;
  return new Response(content, { headers: { "Content-Type": type, "Content-Disposition": disposition } });
}

/**
 * @param {File[]} files
 * @returns {Promise<string>} the id under which the browser now keeps them
 */
export async function store(files) {
  const { id, problem } = await call({ files });
  if (problem) throw new Error(problem);
  return id;
}
