// Uploads files that are chosen, or dropped anywhere on the page, and shows how far they have come.
import { place } from "./address.js";
import { messageOf, store } from "./backend.js";
import { find, make, on } from "./dom.js";
import { liveOf } from "./live.js";
import { toast } from "./notices.js";

const mostBytes = 512 * 2 ** 20;

/**
 * @param {HTMLElement} drop
 * @param {File[]} files
 */
export async function upload(drop, files) {
  if (files.length === 0) return;
  if (files.reduce((sum, file) => sum + file.size, 0) > mostBytes) {
    toast("An upload may be at most 512 MiB. Zip the file, or use the command line, which reads it in place.");
    return;
  }
  const bar = make("progress", { ariaLabel: "Upload" });
  const note = make("div", { textContent: `Taking in ${files.length > 1 ? `${files.length} files` : files[0].name}…` });
  drop.append(note, bar);
  drop.setAttribute("data-held", "");
  try {
    use(drop, await store(files, (share) => (bar.value = share)));
  } catch (error) {
    toast(messageOf(error));
  }
  drop.removeAttribute("data-held");
  note.remove();
  bar.remove();
  /** @type {HTMLInputElement} */ (find(drop, "[type=file]")).value = "";
}

/**
 * Gives an upload to the tool whose field took it, or from the home page to the tool that understands it.
 * @param {HTMLElement} drop
 * @param {string} id
 */
function use(drop, id) {
  const live = liveOf(drop);
  if (!live) return location.assign(place(`/open?file=${id}`));
  live.set({ [drop.dataset.drop ?? ""]: id }, { blank: true });
  scrollTo({ top: 0 }); // where the answer, or a question about the file, will be
}

on("change", "[data-drop]", (drop, { target }) => {
  if (target instanceof HTMLInputElement) upload(drop, [...(target.files ?? [])]);
});

/** @param {DragEvent} event */
function targetOf(event) {
  const under = event.target instanceof Element ? event.target.closest("[data-drop]") : null;
  const drop = /** @type {HTMLElement | null} */ (under ?? document.querySelector("[data-drop]"));
  return event.dataTransfer?.types.includes("Files") ? drop : null;
}

addEventListener("dragover", (event) => {
  if (!targetOf(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  const drop = targetOf(event);
  document.body.classList.remove("dropping");
  if (!drop) return;
  event.preventDefault();
  upload(drop, [...(event.dataTransfer?.files ?? [])]);
});
