// A click that takes the result away waits for the answer to the last edit. Sooner, it would take the result before.
import { page } from "./live.js";

const takers = '[data-collect], [data-copy-link], [data-copy-code], [data-save-code], a[href*="/api/v1/"]';

document.addEventListener("click", (event) => {
  const control = event.target instanceof Element && event.target.closest(takers);
  if (!(control instanceof HTMLElement) || !page?.isBehind) return;
  event.preventDefault();
  event.stopPropagation();
  // The window hears a frame last, when the links have been brought up to date.
  addEventListener("frame", () => control.click(), { once: true });
}, true);
