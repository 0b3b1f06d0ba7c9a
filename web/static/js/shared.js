// A report as one link: /shared#title=…&notes=…&link=…&link=…&version=…. A fragment never reaches a host.
import { publish } from "./address.js";
import { ask, messageOf } from "./backend.js";
import { copyLink, namesUpload } from "./clipboard.js";
import { make, on } from "./dom.js";
import { toast } from "./notices.js";

/** @typedef {{link: string, verdict: string}} Item */
/** @typedef {{title: string, notes: string, items: Item[], typed?: string}} Draft */

/** @param {Draft} draft */
export async function share({ title, notes, items }) {
  // The version goes last, so that a link that was cut short is known by its lack.
  const fields = [["title", title], ["notes", notes], ...items.map(({ link }) => ["link", link]), ["version", document.body.dataset.version ?? ""]];
  const address = publish(`/shared#${new URLSearchParams(fields)}`, document.body.dataset.site);
  const { said } = await copyLink(address, items.some(({ link }) => namesUpload(link)));
  toast(said);
}

on("click", "[data-share-saved]", (button) => share(JSON.parse(button.dataset.shareSaved ?? "")));

/** @param {HTMLElement} sheet */
async function open(sheet) {
  const fragment = location.hash.slice(1);
  try {
    const html = await (await ask("/api/v1/shared", fragment)).text();
    if (fragment === location.hash.slice(1)) sheet.innerHTML = html;
  } catch (error) {
    sheet.replaceChildren(make("h1", { textContent: "This report cannot be opened." }), make("p", { className: "lead", textContent: messageOf(error) }));
  }
}

/** @type {HTMLElement | null} */
const sheet = document.querySelector("[data-shared]");
if (sheet) {
  open(sheet);
  addEventListener("hashchange", () => location.hash !== "#main" && open(sheet));
}
