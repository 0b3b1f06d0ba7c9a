// Morphs a frame's form in. Most of its fields are as in the last frame, and those are not parsed again.
import { on } from "./dom.js";
import { morph } from "./morph.js";

/** The template puts each field between these comments. */
const bracketed = /(<!--field-->\s*)(<div id="([^"]+)".*?<\/div>)(?=\s*<!--\/field-->)/gs;

/** The HTML that a field's box is known to show. @type {WeakMap<Element, string>} */
const showing = new WeakMap();

on("input", ".field", (box) => showing.delete(box));

/**
 * @param {Element} forms
 * @param {string} html
 * @param {boolean} isTyping whether the focused field is ahead of the HTML, and must keep its text
 */
export function morphForm(forms, html, isTyping) {
  /** @type {Map<string, string>} */
  const changed = new Map();
  const abridged = html.replace(bracketed, (whole, opening, field, id) => {
    const box = document.getElementById(id);
    if (box && showing.get(box) === field) return `${opening}<div id="${id}" data-same></div>`;
    changed.set(id, field);
    return whole;
  });
  morph(forms, abridged, "outerHTML", isTyping);
  for (const [id, field] of changed) note(document.getElementById(id), field);
}

/**
 * Notes what a box shows, unless the morph has left part of it as the user has it.
 * @param {Element | null} box
 * @param {string} field
 */
function note(box, field) {
  if (!box) return;
  const isInUse = box.contains(document.activeElement) || box.matches("[data-held], :has([data-held])");
  if (isInUse) showing.delete(box);
  else showing.set(box, field);
}
