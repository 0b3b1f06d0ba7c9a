// Brings part of the page in line with new HTML, touching as little as it can.
// Most frames change only text and attributes, which are copied. Idiomorph takes fields, and parts that change shape.
import { find, make } from "./dom.js";

const fields = "input, select, textarea";

/**
 * @param {Element} target
 * @param {string} html
 * @param {"innerHTML" | "outerHTML"} replaces
 * @param {boolean} isTyping whether the focused field is ahead of the HTML, and must keep its text
 */
export function morph(target, html, replaces, isTyping) {
  const { content } = make("template", { innerHTML: html });
  if (replaces === "outerHTML") update(target, find(content, "*"), isTyping);
  else updateChildren(target, content, isTyping);
}

/**
 * @param {Node} old
 * @param {Node} fresh a node of the same kind
 * @param {boolean} isTyping
 */
function update(old, fresh, isTyping) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (isSettled(old, fresh)) {
    return;
  } else if (old.matches(fields)) {
    rebuild(old, fresh, "outerHTML", isTyping);
  } else {
    copyAttributes(old, fresh);
    updateChildren(old, fresh, isTyping);
  }
}

/**
 * @param {Element} old
 * @param {ParentNode} fresh
 * @param {boolean} isTyping
 */
function updateChildren(old, fresh, isTyping) {
  const before = childrenOf(old);
  const after = childrenOf(fresh);
  if (before.length === after.length && before.every((node, i) => isSameKind(node, after[i]))) {
    before.forEach((node, i) => update(node, after[i], isTyping));
  } else if (old instanceof SVGElement) {
    // A picture holds no state, so its shapes need not be matched.
    old.replaceChildren(...after);
  } else {
    rebuild(old, after, "innerHTML", isTyping);
  }
}

/**
 * Several times quicker than spreading childNodes.
 * @param {Node} parent
 */
function childrenOf(parent) {
  const children = [];
  for (let child = parent.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/**
 * @param {Node & {id?: string}} old
 * @param {Node & {id?: string}} fresh
 */
const isSameKind = (old, fresh) => old.nodeName === fresh.nodeName && old.id === fresh.id;

/**
 * Whether an element needs no change, or is held as it is while the user works on it.
 * @param {Element & Partial<HTMLInputElement>} old
 * @param {Element & Partial<HTMLInputElement>} fresh
 */
function isSettled(old, fresh) {
  if (old.hasAttribute("data-held") || fresh.hasAttribute("data-same")) return true;
  if (!old.isEqualNode(fresh)) return false;
  // A field's text is no attribute, so equal markup may still hide an edit.
  if (old.matches(fields)) return old.value === fresh.value && old.checked === fresh.checked;
  return !old.querySelector(fields);
}

/**
 * Copies all but "open", since what the user unfolded stays so.
 * @param {Element} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  for (const name of fresh.getAttributeNames()) {
    const value = fresh.getAttribute(name) ?? "";
    if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
}

/**
 * @param {Element} target
 * @param {Node | Node[]} content
 * @param {"innerHTML" | "outerHTML"} morphStyle
 * @param {boolean} isTyping
 */
function rebuild(target, content, morphStyle, isTyping) {
  Idiomorph.morph(target, content, {
    morphStyle,
    callbacks: {
      beforeAttributeUpdated: (name, element) => {
        const isTypedIn = name === "value" && isTyping && element === document.activeElement;
        return name !== "open" && !isTypedIn;
      },
      beforeNodeMorphed: (old, fresh) => !(old instanceof Element && fresh instanceof Element && isSettled(old, fresh)),
    },
  });
}
