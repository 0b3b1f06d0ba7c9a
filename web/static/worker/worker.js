// Runs Ulpscope's Go code as WebAssembly for a static site, and answers the page as a server would.
import { loadProgram } from "./program.js";
import { openShelf } from "./shelf.js";

/**
 * What the Go program offers once it runs.
 * @typedef {object} Engine
 * @property {(message: string) => void} receive
 * @property {(link: string, body: string, write: (part: Uint8Array<ArrayBuffer>) => void, done: (reply: any) => void) => void} ask
 * @property {(files: {name: string, bytes: Uint8Array}[], done: (reply: any) => void) => void} store
 */

const scope = /** @type {any} */ (globalThis);
const outOfMemory = "This browser ran short of memory for that.";

/** @type {Promise<{engine: Engine, files: import("./shelf.js").Shelf}>} */
let started;

/** @param {Blob} blob */
const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

/** @param {{program: string, root: string, origin: string, hasWebAssembly: boolean}} settings */
async function start({ program, root, origin, hasWebAssembly }) {
  if (!hasWebAssembly || typeof WebAssembly !== "object") throw new Error("This browser has no WebAssembly, which this site computes with.");
  const [files, programs] = await Promise.all([openShelf(root, "files"), openShelf(root, "programs")]);
  const goSupport = import(program.replace(/[^/]*$/, "wasm_exec.js"));
  const [compiled] = await Promise.all([loadProgram(program, programs, (loaded) => postMessage({ loaded })), goSupport]);
  const go = new scope.Go();
  const instance = await WebAssembly.instantiate(compiled, go.importObject);
  // A message is the quickest way round the event loop: timers are slowed to 4 ms, and more in a hidden tab.
  const turns = new MessageChannel();
  /** @type {Engine} */
  const engine = await new Promise((ready) => {
    scope.ulpscopeHost = {
      root, origin, ready,
      send: (/** @type {string} */ frame) => postMessage({ frame }),
      onTurn: (/** @type {() => void} */ resume) => (turns.port1.onmessage = () => resume()),
      nextTurn: () => turns.port2.postMessage(0),
      find: (/** @type {string} */ id, /** @type {(file: object | null) => void} */ done) => find(files, id).then(done, fail),
    };
    // The program never returns, unless its runtime cannot get memory.
    go.run(instance).finally(() => fail(new Error(outOfMemory)));
  });
  postMessage({ ready: true });
  return { engine, files };
}

/**
 * @param {import("./shelf.js").Shelf} files
 * @param {string} id
 */
async function find(files, id) {
  const file = await files.get(id);
  return file ? { name: file.name, bytes: await bytesOf(file.content) } : null;
}

/** @param {File[]} dropped */
async function store(dropped) {
  const { engine, files } = await started;
  const read = await Promise.all(dropped.map(async (file) => ({ name: file.name, bytes: await bytesOf(file) }))).catch(() => null);
  if (!read) return { problem: "That could not be read. Drop files, not a folder (zip that), and none too large for this browser's memory." };
  const { id, name, zipped, problem } = await new Promise((done) => engine.store(read, done));
  // A copy, since a File goes bad when its original changes.
  if (!problem) await files.put(id, { name, content: new Blob([zipped ?? read[0].bytes]) });
  return { id, problem };
}

/**
 * @param {string} link
 * @param {string} body
 */
async function ask(link, body) {
  const { engine } = await started;
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const parts = [];
  const reply = await new Promise((done) => engine.ask(link, body, (part) => parts.push(part), done));
  return { ...reply, content: new Blob(parts) };
}

/** @param {unknown} error */
function fail(error) {
  const isWorded = error instanceof Error && error.constructor === Error;
  postMessage({ failed: error instanceof RangeError ? outOfMemory : isWorded ? error.message : "The engine could not run in this browser." });
}

onmessage = async ({ data }) => {
  try {
    if (data.start) await (started = start(data.start));
    else if (data.message) (await started).engine.receive(data.message);
    else postMessage({ call: data.call, reply: await (data.files ? store(data.files) : ask(data.link, data.body)) });
  } catch (error) {
    fail(error);
  }
};
