// The draft report and the list of saved ones, both kept in this browser's storage.
import { isStatic, place } from "./address.js";
import { ask, messageOf } from "./backend.js";
import { all, find, make, on, recall, remember } from "./dom.js";
import { page } from "./live.js";
import { toast } from "./notices.js";
import { share } from "./shared.js";

/** @typedef {import("./shared.js").Item} Item */
/** @typedef {import("./shared.js").Draft} Draft */
/** @typedef {{id: string, title: string, saved: string}} Saved */

/** @returns {Draft} */
const emptyDraft = () => ({ title: "", notes: "", items: [] });

/** @returns {Saved[]} */
const savedReports = () => recall("saved", []);

on("click", "[data-collect]", (_, event) => {
  if (!page) return;
  const { link, root } = page;
  if (page.halted === "refused") {
    event.preventDefault();
    return toast("Nothing was added: this input needs a change first.");
  }
  const draft = recall("draft", emptyDraft());
  const isNew = !draft.items.some((item) => item.link === link);
  if (isNew) draft.items.push({ link, verdict: root.querySelector(".verdict")?.textContent ?? "" });
  // Without storage, the link leads to a draft of this one result.
  if (!remember("draft", draft)) return;
  event.preventDefault();
  const count = `${draft.items.length} ${draft.items.length === 1 ? "result" : "results"}`;
  toast(isNew ? `Added. Your report has ${count}.` : "This result is already in your report.", { label: "Finish the report", url: place("/reports") });
});

on("click", "[data-edit-copy]", (button) => {
  const isInUse = recall("draft", emptyDraft()).items.length > 0;
  if (isInUse && !confirm("Replace your unsaved draft with this report?")) return;
  remember("draft", JSON.parse(button.dataset.editCopy ?? ""));
  location.assign(place("/reports"));
});

/**
 * Returns the results that a pasted link stands for: its own, or those of the report that it opens.
 * @param {string} link
 * @param {string} verdict
 * @returns {Promise<Item[]>}
 */
async function itemsOf(link, verdict) {
  const fragment = /\/shared\/?#(.*)/.exec(link)?.[1];
  if (fragment) return new URLSearchParams(fragment).getAll("link").map((each) => ({ link: each, verdict: "" }));
  const id = /\/r\/(\w+)\/?(\?[^/]*)?$/.exec(link)?.[1];
  if (!id) return [{ link: link.replace(/^https?:\/\/[^/]*/, ""), verdict }];
  /** @type {{results: Item[]}} */
  const { results } = await (await ask(`/api/v1/reports/${id}`)).json();
  return results.map((result) => ({ link: result.link, verdict: result.verdict }));
}

class Editor {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    /** @type {HTMLInputElement} */
    this.title = find(form, "#title");
    /** @type {HTMLTextAreaElement} */
    this.notes = find(form, "#notes");
    /** @type {HTMLTextAreaElement} */
    this.links = find(form, "#links");
    this.draft = recall("draft", emptyDraft());
    this.adoptPage();
    form.addEventListener("input", () => this.store());
    this.links.addEventListener("paste", () => setTimeout(() => this.takeLinks()));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (isStatic) this.copyAsLink();
      else this.save();
    });
    on("click", "[data-share-draft]", () => this.copyAsLink());
    on("click", "[data-items] button", (button) => this.rearrange(button));
    on("click", "[data-discard]", () => confirm("Discard the draft? Saved reports stay.") && this.show(emptyDraft()));
    addEventListener("storage", () => this.show(recall("draft", emptyDraft())));
  }

  /** Takes in what the server put in the form: a saved report to edit, or a link to add. */
  adoptPage() {
    const inUse = this.draft.items.length > 0 || this.draft.title || this.draft.notes;
    if (this.form.dataset.from && (!inUse || confirm("Replace your unsaved draft with this report? Cancel adds its results to the draft."))) {
      this.draft = { title: this.title.value, notes: this.notes.value, items: [] };
    }
    const given = this.links.defaultValue;
    this.show(this.draft);
    this.add(given, JSON.parse(this.form.dataset.verdicts ?? "null") ?? []);
    history.replaceState(null, "", place("/reports"));
  }

  /**
   * Adds links, one a line. One that cannot be added goes back into the field, with the reason.
   * @param {string} text
   * @param {string[]} [verdicts]
   */
  async add(text, verdicts = []) {
    const links = text.split("\n").map((line) => line.trim()).filter(Boolean);
    for (const [i, link] of links.entries()) {
      try {
        const items = await itemsOf(link, verdicts[i] ?? "");
        this.draft.items.push(...items);
      } catch (error) {
        this.draft.typed = `${this.draft.typed ?? ""}${link}\n`;
        this.complain(messageOf(error));
      }
    }
    this.show(this.draft);
  }

  /** @returns {Promise<boolean>} whether every typed link was added */
  async takeLinks() {
    const typed = this.links.value;
    this.draft.typed = "";
    find(this.form, "[data-problem]").replaceChildren();
    await this.add(typed);
    return this.draft.typed === "";
  }

  /** @param {string} message */
  complain(message) {
    const problem = make("p", { className: "problem", role: "alert", textContent: `${message} Your draft is kept.` });
    find(this.form, "[data-problem]").replaceChildren(problem);
  }

  store() {
    Object.assign(this.draft, { title: this.title.value, notes: this.notes.value, typed: this.links.value });
    remember("draft", this.draft);
  }

  /** @param {Draft} draft */
  show(draft) {
    this.draft = draft;
    this.title.value = draft.title;
    this.notes.value = draft.notes;
    this.links.value = draft.typed ?? "";
    /** @type {HTMLTemplateElement} */
    const template = find(document, "#draft-item");
    find(this.form, "[data-items]").replaceChildren(...draft.items.map(({ link, verdict }) => {
      const item = document.importNode(template.content, true);
      Object.assign(find(item, "a"), { href: place(`/open?text=${encodeURIComponent(link)}`), textContent: verdict || link });
      return item;
    }));
    find(this.form, "[data-no-items]").hidden = draft.items.length > 0;
    this.store();
  }

  /** @param {HTMLElement} button */
  rearrange(button) {
    const at = all(this.form, "[data-items] li").findIndex((item) => item.contains(button));
    const [moved] = this.draft.items.splice(at, 1);
    const to = Math.max(0, Math.min(at + Number(button.dataset.move ?? 0), this.draft.items.length));
    if (button.dataset.move) this.draft.items.splice(to, 0, moved);
    this.show(this.draft);
    const same = button.dataset.move ? `[data-move="${button.dataset.move}"]` : "[data-remove]";
    (all(this.form, `[data-items] ${same}`)[to] ?? this.links).focus();
  }

  async copyAsLink() {
    if (!(await this.takeLinks())) return;
    const { title, notes, items } = this.draft;
    const fits = [...title].length <= 300 && [...notes].length <= 20_000 && items.length <= 50;
    if (items.length === 0) this.complain("A report needs at least one result.");
    else if (!fits) this.complain("A report holds at most 50 results, a title of 300 characters and notes of 20,000.");
    else share(this.draft);
  }

  async save() {
    if (!(await this.takeLinks())) return;
    /** @type {HTMLButtonElement} */
    const button = find(this.form, "[type=submit]");
    const { title, notes, items } = this.draft;
    button.disabled = true;
    try {
      const body = JSON.stringify({ title, notes, links: items.map(({ link }) => link) });
      const { id, link } = await (await ask("/api/v1/reports", body)).json();
      remember("saved", [{ id, title, saved: new Date().toISOString() }, ...savedReports()]);
      this.show(emptyDraft());
      location.assign(link);
    } catch (error) {
      this.complain(messageOf(error));
    }
    button.disabled = false;
  }
}

/** @param {HTMLElement} list */
function listSaved(list) {
  list.replaceChildren(...savedReports().map(({ id, title, saved }) => {
    const item = make("li", {});
    const date = new Date(saved).toLocaleDateString(undefined, { dateStyle: "medium" });
    item.append(make("a", { href: `/r/${encodeURIComponent(id)}`, textContent: title || "Precision report" }), make("span", { className: "small", textContent: date }));
    return item;
  }));
  find(document, "[data-none-saved]").hidden = list.childElementCount > 0;
}

/** @type {HTMLFormElement | null} */
const form = document.querySelector("[data-draft]");
if (form) {
  new Editor(form);
  addEventListener("pageshow", () => listSaved(find(document, "[data-saved]")));
}
