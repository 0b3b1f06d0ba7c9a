// Copies and saves code, and keeps the chosen language from page to page.
import { copy } from "./clipboard.js";
import { all, on, recall, remember } from "./dom.js";
import { save } from "./downloads.js";
import { page, queryOf } from "./live.js";
import { toast } from "./notices.js";

/** @param {Element} button */
const sourceBeside = (button) => button.closest(".code")?.querySelector("pre")?.textContent ?? "";

on("click", "[data-copy-code]", async (button) => {
  toast((await copy(sourceBeside(button))) ? "Copied." : "The browser would not copy. Select the text and copy it.");
});

on("click", "[data-save-code]", (button) => save(new Blob([sourceBeside(button)]), button.dataset.saveCode ?? ""));

on("click", "[data-language]", (tab) => remember("language", tab.dataset.language));

/** An address that names a language keeps it, whether it was opened or gone back to. */
let isChosenByLink = new URLSearchParams(location.search).has("code_language");
addEventListener("popstate", () => (isChosenByLink = true));

function restoreLanguage() {
  if (!page || page.halted || page.root.hasAttribute("aria-busy")) return;
  if (isChosenByLink && new URLSearchParams(page.query).has("code_language")) return;
  isChosenByLink = false;
  const language = recall("language", "");
  const tab = all(page.root, '[data-language][aria-current="false"]').find(({ dataset }) => dataset.language === language);
  if (!tab) return;
  const query = new URLSearchParams(page.query || queryOf(page.link));
  query.set("code_language", language);
  page.request(query.toString(), "layout");
}

document.addEventListener("frame", restoreLanguage);
restoreLanguage();
