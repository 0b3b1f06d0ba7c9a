// Keeps files in the browser, since the worker and its memory end with each page.

/** @typedef {{name: string, content: Blob, stored?: number}} Kept */
/**
 * @typedef {object} Shelf
 * @property {(key: string) => Promise<Kept | undefined>} get
 * @property {(key: string, value: Kept) => Promise<void>} put
 * @property {() => Promise<void>} clear
 */

/** Dropped files go after a week, as a server's uploads do. */
const fileMilliseconds = 7 * 24 * 3600 * 1000;

/**
 * Where storage is switched off or full, things last as long as the page.
 * @param {string} root of the site, since several may share a host
 * @param {"files" | "programs"} kind
 * @returns {Promise<Shelf>}
 */
export async function openShelf(root, kind) {
  /** @type {Map<string, Kept>} */
  const unsaved = new Map();
  const database = await openDatabase(`ulpscope ${kind} ${root}`).catch(() => null);
  /**
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => IDBRequest} act
   * @returns {Promise<any>}
   */
  const transact = (mode, act) => new Promise((resolve, reject) => {
    if (!database) throw new Error("no storage");
    const transaction = database.transaction("kept", mode);
    const request = act(transaction.objectStore("kept"));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
  if (kind === "files") transact("readwrite", expire).catch(() => {});
  return {
    get: async (key) => unsaved.get(key) ?? transact("readonly", (store) => store.get(key)).catch(() => undefined),
    put: (key, value) => transact("readwrite", (store) => store.put({ ...value, stored: Date.now() }, key)).catch(() => void unsaved.set(key, value)),
    clear: () => transact("readwrite", (store) => store.clear()).catch(() => {}),
  };
}

/**
 * @param {string} name
 * @returns {Promise<IDBDatabase>}
 */
function openDatabase(name) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name);
    request.onupgradeneeded = () => request.result.createObjectStore("kept");
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBObjectStore} store */
function expire(store) {
  const request = store.openCursor();
  request.onsuccess = () => {
    const cursor = request.result;
    if (cursor && Date.now() - cursor.value.stored > fileMilliseconds) cursor.delete();
    cursor?.continue();
  };
  return request;
}
