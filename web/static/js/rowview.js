// Draws one row of a row editor. Its controls say by data-part which part of the line they edit.
import { make } from "./dom.js";

/** @typedef {import("./rowtext.js").Line} Line */

/**
 * @param {string} part
 * @param {string} value
 */
function textField(part, value) {
  const field = make("input", { type: "text", value, autocomplete: "off", autocapitalize: "off", spellcheck: false });
  field.dataset.part = part;
  return field;
}

/**
 * @param {string} part
 * @param {HTMLOptionElement[]} options
 * @param {string} value
 */
function list(part, options, value) {
  const select = make("select", {});
  select.append(...options);
  select.value = value;
  select.dataset.part = part;
  return select;
}

/**
 * Gives a control a name that tells its row from the others, once the row is numbered.
 * @template {HTMLElement} E
 * @param {E} control
 * @param {string} pattern in which % stands for the row
 */
function named(control, pattern) {
  control.dataset.label = pattern;
  return control;
}

/**
 * @param {string} text
 * @param {string} pattern
 * @param {Record<string, string>} data
 */
function button(text, pattern, data) {
  const element = named(make("button", { type: "button", textContent: text, title: pattern.replace(/ (of )?%/, "") }), pattern);
  Object.assign(element.dataset, data);
  return element;
}

/**
 * @param {HTMLElement} label
 * @param {HTMLElement} control
 * @param {{wide?: boolean, help?: string}} options
 */
function labelled(label, control, { wide, help = "" }) {
  const box = make(label instanceof HTMLSelectElement ? "div" : "label", { className: wide ? "row-setting wide" : "row-setting", title: help });
  box.append(label, control);
  return box;
}

/**
 * @param {Line} line
 * @param {string[]} group a key, or several that exclude each other
 */
function settingField(line, group) {
  const key = group.find((each) => line.settings.has(each)) ?? group[0];
  const describe = (/** @type {string} */ each) => line.spec.Settings?.[each] ?? { Label: each };
  const { Label, Help, Options } = describe(key);
  const value = line.settings.get(key) ?? "";
  const choices = [...new Set([...(Options ?? []), value].filter(Boolean))].map((option) => new Option(option));
  const control = Options ? list("setting", choices, value || Options[0]) : textField("setting", value);
  control.dataset.key = key;
  const label = group.length === 1
    ? make("span", { textContent: Label })
    : named(list("key", group.map((each) => new Option(describe(each).Label, each)), key), "How the size of % is given");
  return labelled(label, named(control, `${Label} of %`), { wide: value.length > 8, help: Help });
}

/**
 * @param {Line} line
 * @param {boolean} expanded whether the settings that are rarely set are shown too
 */
function settingFields(line, expanded) {
  const more = line.groups("More").filter((group) => expanded || group.some((key) => line.settings.has(key)));
  const groups = [...line.groups("Keys"), ...more];
  // Whatever else the line holds is shown too, so that it can be cleared.
  const shown = groups.map((group) => group.find((key) => line.settings.has(key)));
  const others = [...line.settings.keys()].filter((key) => !shown.includes(key)).map((key) => [key]);
  const fields = [...groups, ...others].map((group) => settingField(line, group));
  const addText = (/** @type {string} */ label, /** @type {string} */ part, /** @type {string} */ value) =>
    fields.push(labelled(make("span", { textContent: label }), named(textField(part, value), `${label} of %`), { wide: true }));
  if (line.loose) addText("Other text", "arguments", line.loose);
  if (line.comment || expanded) addText("Comment", "comment", line.comment);
  return fields;
}

/**
 * @param {Line} line
 * @param {boolean} expanded
 * @returns {HTMLElement[]} the row's children
 */
export function drawRow(line, expanded) {
  const buttons = make("span", { className: "row-buttons" });
  buttons.append(button("↑", "Move % up", { move: "-1" }), button("↓", "Move % down", { move: "1" }), button("×", "Remove %", { remove: "" }));
  if (line.isComment) return [named(textField("comment", line.comment), "Comment in place of %"), buttons];

  const name = line.spec.Named ? [named(textField("name", line.name), "Name of %")] : [];
  // The other kinds are filled in when the list is opened, since a message may have a thousand rows.
  const kind = named(list("kind", [new Option(line.rowKind?.Label || line.kind || "choose", line.kind)], line.kind), "Kind of %");
  if (!line.spec.Settings) return [...name, kind, named(textField("arguments", line.loose), "Settings of %"), buttons];

  const more = button("⋯", "More settings of %", { more: "" });
  more.setAttribute("aria-expanded", String(expanded));
  buttons.prepend(more);
  return [...name, kind, ...settingFields(line, expanded), buttons];
}

/**
 * @param {HTMLSelectElement} select
 * @param {import("./rowtext.js").RowKind[]} kinds
 */
export function fillKinds(select, kinds) {
  if (select.options.length > 1) return;
  const [current] = select.options;
  const groups = new Map();
  for (const { Name, Label, Heading } of kinds) {
    if (Heading && !groups.has(Heading)) groups.set(Heading, select.appendChild(make("optgroup", { label: Heading })));
    (groups.get(Heading) ?? select).append(Name === current.value ? current : new Option(Label || Name, Name));
  }
  current.selected = true;
}
