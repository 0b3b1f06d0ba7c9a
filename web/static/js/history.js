// The address bar follows the result, and Back retraces it.
import { linkOf, place } from "./address.js";
import { all } from "./dom.js";
import { page } from "./live.js";

// Safari throws after 100 writes in 30 s, so the address waits for input to rest.
const restMilliseconds = 350;
/** Edits to one field that follow each other within this time are one step back. */
const runMilliseconds = 3000;

let timer = 0;
/** @type {{link: string, cause: string} | undefined} */
let waiting;
let last = { cause: "", at: 0 };

function record() {
  clearTimeout(timer);
  if (!waiting) return;
  const { link, cause } = waiting;
  waiting = undefined;
  if (link === linkOf(location.href)) return;
  const continuesRun = cause === last.cause && cause !== "link" && Date.now() - last.at < runMilliseconds;
  if (continuesRun) history.replaceState(null, "", place(link));
  else history.pushState(null, "", place(link));
  last = { cause, at: Date.now() };
}

/** Each tool's entry in the menus leads back to where that tool was left, for as long as this browser tab lives. */
function keepPlaces() {
  try {
    if (page && (waiting || location.search)) sessionStorage.setItem(`ulpscope./${page.tool}`, page.link);
    for (const entry of /** @type {HTMLAnchorElement[]} */ (all(document, '.menu.tools a[aria-current="false"]'))) {
      const left = sessionStorage.getItem(`ulpscope.${linkOf(entry.href)}`);
      if (left) entry.href = place(left);
    }
  } catch {
    // Without storage, the menus open their examples.
  }
}

if (page) {
  const live = page;
  let shown = live.link;
  live.root.addEventListener("frame", (event) => {
    const { link, cause } = live;
    const changed = link !== shown;
    shown = link;
    // A refusal that is drawn as the page has an address too, so that a reload keeps the file that it asks about.
    const { detail: frame } = /** @type {CustomEvent} */ (event);
    if (!frame.link || !changed || cause === "layout" || cause === "history") return;
    if (waiting?.cause !== cause) record();
    clearTimeout(timer);
    waiting = { link, cause };
    if (cause === "link" || live.blank) record();
    else timer = setTimeout(record, restMilliseconds);
  });
  addEventListener("popstate", () => {
    waiting = undefined;
    last = { cause: "", at: 0 };
    live.request(location.search.slice(1), "history");
  });
  addEventListener("pagehide", keepPlaces);
  keepPlaces();
}
