// Brings part of the page in line with new HTML, touching as little as it can.

/**
 * @param {Element} target
 * @param {string} html
 * @param {"innerHTML" | "outerHTML"} morphStyle
 * @param {boolean} isTyping whether the focused field is ahead of the HTML, and must keep its text
 */
export function morph(target, html, morphStyle, isTyping) {
  Idiomorph.morph(target, html, {
    morphStyle,
    callbacks: {
      // What the user opened or is typing stays as it is.
      beforeAttributeUpdated: (name, element) => {
        const isTypedIn = name === "value" && isTyping && element === document.activeElement;
        return name !== "open" && !isTypedIn;
      },
      beforeNodeMorphed: (old, fresh) => !(old instanceof Element && fresh instanceof Element) || needsMorphing(old, fresh),
    },
  });
}

/**
 * Deals with the elements that need no walk through their parts.
 * @param {Element} old
 * @param {Element} fresh
 */
function needsMorphing(old, fresh) {
  if (old.hasAttribute("data-held")) return false;
  // A field's text is no attribute, so equal markup may still hide an edit.
  const fields = "input, select, textarea";
  if (old.isEqualNode(fresh) && !old.matches(fields) && !old.querySelector(fields)) return false;
  // A picture holds no state, and is quicker swapped than compared shape by shape.
  if (old.matches("svg.chart") && fresh.matches("svg.chart")) {
    old.setAttribute("viewBox", fresh.getAttribute("viewBox") ?? "");
    old.replaceChildren(...fresh.childNodes);
    return false;
  }
  return true;
}
