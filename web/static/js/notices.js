// The tip that explains what is under the pointer, and the toast that says what just happened.
import { find, make, on } from "./dom.js";

const tip = find(document, "#tip");
const toastBox = find(document, "#toast");
let toastTimer = 0;

/**
 * Shows text above a point of the window, or below it where there is no room.
 * @param {string} text
 * @param {number} x
 * @param {number} y
 */
export function showTip(text, x, y) {
  tip.textContent = text;
  tip.hidden = false;
  tip.style.left = "0";
  const { width, height } = tip.getBoundingClientRect();
  tip.style.left = `${Math.max(4, Math.min(x - width / 2, document.documentElement.clientWidth - width - 4))}px`;
  tip.style.top = `${y - height - 12 < 0 ? y + 24 : y - height - 12}px`;
}

export function hideTip() {
  tip.hidden = true;
}

/**
 * @param {string} text
 * @param {{label: string, url: string}} [link]
 */
export function toast(text, link) {
  toastBox.replaceChildren(text, ...(link ? [make("a", { href: link.url, textContent: link.label })] : []));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(dismiss, link ? 10000 : 3000 + 40 * text.length);
}

function dismiss() {
  if (toastBox.matches(":hover, :focus-within")) toastTimer = setTimeout(dismiss, 2000);
  else toastBox.replaceChildren();
}

/** @param {HTMLElement} term */
function explain(term) {
  // The title moves aside, or the browser would show it a second time.
  if (term.title) term.dataset.title = term.title;
  term.removeAttribute("title");
  const box = term.getBoundingClientRect();
  showTip(term.dataset.title ?? "", box.left + box.width / 2, box.top + 4);
}

on("pointerover", "abbr", explain);
on("focusin", "abbr", explain);
on("pointerout", "abbr", hideTip);
on("focusout", "abbr", hideTip);
addEventListener("scroll", hideTip, { passive: true });
addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  hideTip();
  toastBox.replaceChildren();
  document.querySelector(".menu[open]")?.removeAttribute("open");
});
addEventListener("click", (event) => {
  if (!(event.target instanceof Element && event.target.closest(".menu summary"))) document.querySelector(".menu[open]")?.removeAttribute("open");
});
