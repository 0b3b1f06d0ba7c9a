// The home page's box. It has several lines so that a pasted dump or function keeps its own.
import { isStatic, place } from "./address.js";
import { ask, messageOf } from "./backend.js";
import { find, make, on } from "./dom.js";
import { upload } from "./upload.js";

/** A link holds at most 64 KiB, and the tool's own parameters need some of that. */
const longestInLink = 60_000;

on("keydown", "[data-paste] textarea", (/** @type {HTMLTextAreaElement} */ box, event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  box.form?.requestSubmit();
});

on("submit", "[data-paste]", (form, event) => {
  const text = /** @type {HTMLTextAreaElement} */ (find(form, "textarea")).value;
  if (new URLSearchParams({ text: text.replaceAll("\n", "\r\n") }).toString().length <= longestInLink) return;
  event.preventDefault();
  upload(find(document, "[data-drop]"), [new File([text], "pasted.txt")]);
});

/** A static site has no server to redirect, so the engine says where to go. */
async function openFromEngine() {
  /** @type {HTMLTextAreaElement} */
  const box = find(document, "#paste");
  box.value = new URLSearchParams(location.search).get("text") ?? "";
  const notice = find(document, "[data-problem]");
  const bar = make("progress", { ariaLabel: "Engine loaded" });
  bar.dataset.engineProgress = "";
  notice.replaceChildren(bar);
  try {
    const link = await (await ask(`/open${location.search}`)).text();
    location.replace(place(link));
  } catch (error) {
    notice.replaceChildren(make("p", { className: "problem", role: "alert", textContent: messageOf(error) }));
  }
}

if (isStatic && /\/open\/(index\.html)?$/.test(location.pathname)) openFromEngine();
