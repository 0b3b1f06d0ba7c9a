// Fetches exports by script, since a browser says nothing when a plain download is refused.
import { isStatic, linkOf } from "./address.js";
import { ask, messageOf } from "./backend.js";
import { make, on } from "./dom.js";
import { page } from "./live.js";
import { toast } from "./notices.js";

const reasons = {
  stopped: "This run was stopped, so there is no finished result to export. Run it again, or ask for less work.",
  refused: "The input needs a change first. Until then there is no result for it to download.",
};

/**
 * @param {Blob} content
 * @param {string} name
 */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Response} response */
function nameOf(response) {
  const disposition = response.headers.get("Content-Disposition") ?? "";
  const encoded = /filename\*=utf-8''([^;]+)/i.exec(disposition)?.[1];
  return encoded ? decodeURIComponent(encoded) : (/filename="?([^";]+)/.exec(disposition)?.[1] ?? `${page?.tool ?? "report"}.json`);
}

/** @param {string} link */
async function download(link) {
  const slow = setTimeout(() => toast("Preparing the file…"), 400);
  try {
    const response = await ask(link);
    save(await response.blob(), nameOf(response));
  } catch (error) {
    toast(`Nothing was downloaded. ${messageOf(error)}`);
  }
  clearTimeout(slow);
}

on("click", 'a[href*="/api/v1/"]', (/** @type {HTMLAnchorElement} */ anchor, event) => {
  const link = linkOf(anchor.href);
  if (page?.halted) {
    event.preventDefault();
    toast(reasons[page.halted]);
  } else if (link && (isStatic || !link.includes("/download?"))) {
    // A server's mended level may be huge, so that streams to the disk instead.
    event.preventDefault();
    download(link);
  }
});
