// Edits a text of one item a line as rows. The text is the parameter. Each edit changes the rows and the text at
// once, and frames never draw the rows, so that nothing is lost however slow the link is.
import { all, find, make, on } from "./dom.js";
import { liveOf } from "./live.js";
import { Line } from "./rowtext.js";
import { drawRow, fillKinds } from "./rowview.js";

/** @typedef {{line: Line, element: HTMLElement, expanded: boolean, blanksAbove: number}} Row */

class Editor {
  /** @param {HTMLElement} list */
  constructor(list) {
    this.list = list;
    /** @type {import("./rowtext.js").RowSpec} */
    this.spec = JSON.parse(list.dataset.rowList ?? "{}");
    /** @type {Row[]} */
    this.rows = [];
  }

  get root() {
    return /** @type {HTMLElement} */ (this.list.closest("[data-rows]"));
  }

  /** @returns {HTMLTextAreaElement} */
  get area() {
    return find(document, `#${CSS.escape(this.root.dataset.rows ?? "")}`);
  }

  /** @param {Element} element */
  rowOf(element) {
    return /** @type {Row} */ (this.rows.find((row) => row.element.contains(element)));
  }

  /** @param {string} text */
  makeRow(text) {
    const row = { line: new Line(this.spec, text), element: make("div", { className: "row" }), expanded: false, blanksAbove: 0 };
    row.element.dataset.row = "";
    row.element.append(...drawRow(row.line, false));
    return row;
  }

  /** Makes the rows show the text. Those whose line is unchanged stay as they are. */
  read() {
    const focus = this.focus();
    /** @type {Map<string, Row[]>} */
    const unused = new Map();
    for (const row of this.rows) unused.set(row.line.text, [...(unused.get(row.line.text) ?? []), row]);
    this.rows = [];
    let blanks = 0;
    for (const text of this.area.value.split(this.spec.Semicolons ? /[\n;]/ : "\n").map((line) => line.trim())) {
      if (text === "") {
        blanks++;
        continue;
      }
      const row = unused.get(text)?.shift() ?? this.makeRow(text);
      row.blanksAbove = blanks;
      blanks = 0;
      this.rows.push(row);
    }
    for (const row of [...unused.values()].flat()) row.element.remove();
    this.rows.forEach(({ element }, i) => {
      if (this.list.children[i] !== element) this.list.insertBefore(element, this.list.children[i] ?? null);
    });
    this.number();
    this.refocus(focus);
  }

  /** @param {string} [cause] "link" makes the change a step of its own, which Back undoes */
  write(cause) {
    const { area } = this;
    area.value = this.rows.map((row) => "\n".repeat(row.blanksAbove) + row.line.text).join("\n");
    liveOf(area)?.set({ [area.name]: area.value }, { cause });
  }

  /** Names each control for screen readers, by its row's place. */
  number() {
    this.rows.forEach(({ element }, i) => {
      const place = `${this.spec.Noun} ${i + 1}`;
      if (element.dataset.place === place) return;
      element.dataset.place = place;
      for (const control of all(element, "[data-label]")) control.ariaLabel = control.dataset.label?.replace("%", place) ?? "";
    });
  }

  /** Shows the server's error under the row that it blames. */
  blame() {
    const error = /** @type {HTMLElement | null} */ (this.root.querySelector("[data-blamed-line]"));
    let lineNumber = 0;
    for (const { element, blanksAbove } of this.rows) {
      lineNumber += blanksAbove + 1;
      const blamed = lineNumber === Number(error?.dataset.blamedLine);
      if (element.classList.contains("invalid")) element.querySelector(".problem")?.remove();
      element.classList.toggle("invalid", blamed);
      if (error && blamed) element.append(find(error, ".problem").cloneNode(true));
    }
  }

  /** @returns {{at: number, label?: string}} where the focus is, in terms that outlast its row's redrawing */
  focus() {
    const control = /** @type {HTMLElement} */ (document.activeElement);
    return { at: this.rows.findIndex((row) => row.element.contains(control)), label: control?.dataset.label };
  }

  /** @param {{at: number, label?: string}} focus */
  refocus({ at, label }) {
    const element = this.rows[at]?.element;
    if (!element || this.list.contains(document.activeElement)) return;
    const control = all(element, "[data-label]").find((each) => each.dataset.label === label);
    control?.focus({ preventScroll: true });
    if (control instanceof HTMLInputElement) control.setSelectionRange(control.value.length, control.value.length);
  }

  /** @param {Row} row */
  redraw(row) {
    const focus = this.focus();
    row.element.replaceChildren(...drawRow(row.line, row.expanded));
    delete row.element.dataset.place;
    this.number();
    this.refocus(focus);
  }

  /** @param {HTMLInputElement} control */
  edit(control) {
    const row = this.rowOf(control);
    const { line } = row;
    const { part, key = "" } = control.dataset;
    if (part === "name") line.name = control.value;
    if (part === "arguments") line.loose = control.value;
    if (part === "comment") line.comment = control.value;
    if (part === "setting") line.settings.set(key, control.value);
    if (part === "kind") line.changeKind(control.value);
    if (part === "key") {
      line.settings.delete(find(control.parentElement ?? row.element, "[data-key]").dataset.key ?? "");
      line.settings.set(control.value, this.spec.Settings?.[control.value].Suggest ?? "");
    }
    line.rewrite();
    const reshaped = part === "kind" || part === "key";
    if (reshaped) this.redraw(row);
    this.write(reshaped || this.isAction(control) ? "link" : undefined);
  }

  /** @param {HTMLElement} control */
  isAction(control) {
    return Boolean(this.spec.Settings?.[control.dataset.key ?? ""]?.Action);
  }

  add() {
    const [{ Name, Arguments }] = this.spec.Kinds;
    let number = this.rows.length + 1;
    while (this.rows.some((row) => row.line.name === `field${number}`)) number++;
    const row = this.makeRow(`${this.spec.Named ? `field${number}` : ""} ${Name} ${Arguments}`.trim());
    this.rows.push(row);
    this.list.append(row.element);
  }

  /** @param {Row} row */
  remove(row) {
    const at = this.rows.indexOf(row);
    this.rows.splice(at, 1);
    row.element.remove();
    (at < this.rows.length ? find(this.rows[at].element, "[data-remove]") : find(this.root, "[data-add]")).focus();
  }

  /**
   * @param {Row} row
   * @param {number} by
   */
  move(row, by) {
    const at = this.rows.indexOf(row);
    const neighbour = this.rows[at + by];
    if (!neighbour) return;
    this.rows[at] = neighbour;
    this.rows[at + by] = row;
    // Moving the neighbour instead leaves the focus where it is.
    row.element.insertAdjacentElement(by < 0 ? "afterend" : "beforebegin", neighbour.element);
  }

  /** @param {HTMLElement} button */
  press(button) {
    const row = this.rowOf(button);
    if ("more" in button.dataset) {
      row.expanded = !row.expanded;
      this.redraw(row);
      return;
    }
    if ("add" in button.dataset) this.add();
    else if ("remove" in button.dataset) this.remove(row);
    else this.move(row, Number(button.dataset.move));
    this.number();
    this.write("link");
  }
}

/** @type {WeakMap<Element, Editor>} */
const editors = new WeakMap();

/** @param {Element} element anything in the editor's field */
function editorOf(element) {
  const list = find(element.closest(".field") ?? document, "[data-row-list]");
  const editor = editors.get(list) ?? new Editor(list);
  editors.set(list, editor);
  return editor;
}

/** @param {ParentNode} root */
function refresh(root) {
  for (const editor of all(root, "[data-row-list]").map(editorOf)) {
    editor.read();
    editor.blame();
  }
}

// Only the newest request's frame is announced, and its text holds every edit made so far.
document.addEventListener("frame", (event) => refresh(/** @type {Element} */ (event.target)));
on("input", ".field:has([data-rows]) textarea", (area) => editorOf(area).read());

for (const type of /** @type {const} */ (["pointerdown", "focusin"])) {
  on(type, '[data-part="kind"]', (/** @type {HTMLSelectElement} */ select) => fillKinds(select, editorOf(select).spec.Kinds));
}
on("input", "[data-row] [data-part]", (/** @type {HTMLInputElement} */ control) => {
  if (!editorOf(control).isAction(control)) editorOf(control).edit(control);
});
on("change", "[data-row] [data-key]", (/** @type {HTMLInputElement} */ control) => {
  if (editorOf(control).isAction(control)) editorOf(control).edit(control);
});
on("click", "[data-rows] :is([data-add], .row-buttons button)", (button) => editorOf(button).press(button));

refresh(document);
