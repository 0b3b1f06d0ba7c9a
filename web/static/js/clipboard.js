// Puts text on the clipboard, and says what would keep a link from working for someone else.
import { isStatic } from "./address.js";
import { make } from "./dom.js";

/** Chat programs and proxies cut links much longer than this. */
const longLink = 8000;

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP on a LAN address has no navigator.clipboard.
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    const area = document.body.appendChild(make("textarea", { value: text, className: "unseen" }));
    area.select();
    const copied = document.execCommand("copy");
    area.remove();
    focused?.focus();
    return copied;
  }
}

/**
 * Copies a link, and returns what to tell the user.
 * @param {string} address
 * @param {boolean} needsFile
 * @returns {Promise<{said: string, hasCaveats: boolean}>}
 */
export async function copyLink(address, needsFile) {
  const url = new URL(address);
  const caveats = [];
  if (/^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(url.hostname)) caveats.push("It works only on this machine.");
  if (needsFile && (isStatic || url.origin !== location.origin)) {
    caveats.push("It cannot be shared alone: your file stays here, so send that too. The page will ask for it.");
  } else if (needsFile) {
    caveats.push("It depends on your upload, which expires unless a saved report holds it.");
  }
  if (url.href.length > longLink) caveats.push("It is too long for some chat programs and proxies.");
  const outcome = (await copy(url.href)) ? "Link copied." : `Copy this link: ${url.href}`;
  return { said: [outcome, ...caveats].join(" "), hasCaveats: caveats.length > 0 };
}

/**
 * Whether a link names an upload, whose ids have twenty letters and digits.
 * @param {string} link
 */
export const namesUpload = (link) => /[?&](\w*file|samples)=[0-9a-z]{20}(&|$)/.test(link);
