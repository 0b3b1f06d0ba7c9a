// Copies the page's link, and keeps the top bar pointing at the current result.
import { place, publish } from "./address.js";
import { copyLink, namesUpload } from "./clipboard.js";
import { all, on } from "./dom.js";
import { page } from "./live.js";
import { toast } from "./notices.js";

const { origin, path } = document.body.dataset;

on("click", "[data-copy-link]", async () => {
  const link = page?.link ?? path ?? "";
  const { said, hasCaveats } = await copyLink(publish(link, origin), namesUpload(link));
  /** @type {HTMLAnchorElement | null} */
  const file = document.querySelector('[data-export="html"]');
  toast(said, file && hasCaveats ? { label: "Download it as one file to send instead", url: file.href } : undefined);
});

document.addEventListener("frame", () => {
  if (!page) return;
  for (const anchor of all(document, "[data-export]")) {
    anchor.setAttribute("href", place(`/api/v1${page.link}&output=${anchor.dataset.export}`));
  }
  document.querySelector("[data-collect]")?.setAttribute("href", place(`/reports?add=${encodeURIComponent(page.link)}`));
});

// On paper a link is only its text, so that needs a host.
for (const anchor of all(document, "[data-address^='/']")) anchor.dataset.address = publish(anchor.dataset.address ?? "", origin);
