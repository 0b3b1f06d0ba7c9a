// Keeps a tool's form and result current: any change becomes a query, and each frame that comes back is morphed in.
import { isStatic, linkOf } from "./address.js";
import { namesUpload } from "./clipboard.js";
import { all, find, make, on } from "./dom.js";
import * as engine from "./engine.js";
import { morphForm } from "./form.js";
import { morph } from "./morph.js";
import { cancel, connect, send } from "./socket.js";

/** @typedef {import("./socket.js").Frame} Frame */

let lastID = 0;

export class Live {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.tool = root.dataset.tool ?? "";
    this.slot = root.dataset.slot ?? "";
    this.width = Number(root.dataset.width);
    /** The last good result's permanent link. */
    this.link = root.dataset.link ?? "";
    this.query = this.isPage ? location.search.slice(1) : queryOf(this.link);
    this.asked = 0;
    this.shown = 0;
    /** What the newest request came from: a field's name, "link", "history" or "layout". */
    this.cause = "layout";
    /** Why the page shows no finished result for its inputs. @type {"" | "stopped" | "refused"} */
    this.halted = this.hasResult || "pending" in root.dataset || isStatic ? "" : "refused";
    /** Whether the query came from the form, and whether its refusal should replace the result. */
    this.edited = false;
    this.blank = false;
    /** What a static site shows while its engine loads. */
    this.loading = root.classList.contains("loading") ? find(root, ".answer").cloneNode(true) : undefined;
    new ResizeObserver(() => this.fit()).observe(find(root, "[data-ruler]"));
    if (this.loading) this.showPrerendered();
    else if ("pending" in root.dataset) this.request(this.query, "layout");
  }

  /** A static page is the same file for every query, and holds only the example's result. */
  showPrerendered() {
    if (this.query) {
      this.link = `/${this.tool}?${this.query}`;
      this.width = this.measure() || this.width;
      this.request(this.query, "history");
      return;
    }
    /** @type {HTMLTemplateElement} */
    const example = find(this.root, "[data-example]");
    find(this.root, "[data-result]").replaceChildren(example.content);
    this.root.classList.remove("loading");
  }

  get hasResult() {
    return this.root.querySelector(".sections") !== null;
  }

  measure() {
    return Math.round(find(this.root, "[data-ruler]").clientWidth);
  }

  get isPage() {
    return this.root.classList.contains("workbench");
  }

  /** Whether the newest request came from a field, which must then be left as it is. */
  get isTyping() {
    return this.cause !== "history" && this.cause !== "link";
  }

  /** Whether the page still shows the result of earlier inputs. */
  get isBehind() {
    return this.asked > this.shown && this.cause !== "layout";
  }

  /** @returns {HTMLFormElement} */
  get form() {
    return find(this.root, "form[data-displaces]");
  }

  /** Figures are laid out on the server, so a new width needs a new frame. */
  fit() {
    const width = this.measure();
    if (width === 0 || Math.abs(width - this.width) < 4) return;
    this.width = width;
    if (this.isPage && !isStatic) document.cookie = `ulpscope-width=${width}; path=/; max-age=31536000; samesite=lax`;
    this.redraw();
  }

  /** Asks for the same result again, to be drawn for what the page now shows. */
  redraw() {
    if (!this.halted && this.hasResult) this.request(this.query, "layout");
  }

  /**
   * Sets parameters, on top of the form or of a link, and clears those that they displace.
   * @param {Record<string, string>} changes
   * @param {{base?: string, cause?: string, blank?: boolean}} [options]
   */
  set(changes, { base, cause, blank } = {}) {
    const displaces = new URLSearchParams(this.form.dataset.displaces);
    const names = Object.keys(changes);
    const displaced = names.flatMap((name) => displaces.get(name)?.split(" ") ?? []).filter((name) => !names.includes(name));
    const params = base ? new URLSearchParams(queryOf(base)) : this.formParams();
    for (const name of displaced) params.delete(name);
    for (const name of names) params.set(name, changes[name]);
    this.request(params.toString(), cause ?? names[0], { edited: true, blank });
  }

  /** The form, unless a request that it does not show yet is under way. */
  formParams() {
    if (this.asked > this.shown) return new URLSearchParams(this.query);
    // FormData would give the same, but takes a millisecond after each frame.
    /** @type {HTMLInputElement[]} */
    const fields = all(this.form, "[name]:not([type=file], [type=checkbox]:not(:checked))");
    return new URLSearchParams(fields.map(({ name, value }) => [name, value]));
  }

  /**
   * @param {string} query
   * @param {string} cause
   * @param {{edited?: boolean, blank?: boolean}} [options] blank is for an input so new that the old result says nothing of it
   */
  request(query, cause, { edited = false, blank = false } = {}) {
    const list = (/** @type {string | undefined} */ text) => text?.split(" ").filter(Boolean) ?? [];
    const { tool, slot, width } = this;
    // A new layout must not hide the change that is still on its way.
    if (cause !== "layout" || this.asked === this.shown) this.cause = cause;
    if (cause !== "layout") Object.assign(this, { edited, blank });
    if (cause !== "layout" && isStatic && !engine.isReady) this.showLoading();
    Object.assign(this, { query, asked: ++lastID, halted: "" });
    this.root.setAttribute("aria-busy", "true");
    const request = {
      id: this.asked, tool, query, slot, width, form: true, paced: true,
      edited: this.edited,
      blank: this.blank || (this.isPage && !this.hasResult),
      sections: list(this.root.dataset.sections),
      fields: list(this.root.dataset.fields),
      unfolded: all(this.root, "[data-section][open]").map(({ dataset }) => dataset.section ?? ""),
    };
    send(request, (frame) => this.receive(frame));
  }

  /** Takes away a result that is for other inputs, since the right one will be a while. */
  showLoading() {
    const placeholder = this.loading?.cloneNode(true) ?? make("p", { className: "small", textContent: "Loading the engine…" });
    find(this.root, "[data-result]").replaceChildren(placeholder);
  }

  /** @param {Frame} frame */
  receive(frame) {
    const newest = frame.id === this.asked;
    if (frame.id < this.shown || (frame.error && !newest)) return;
    if (newest) this.root.dispatchEvent(new CustomEvent("answered", { bubbles: true }));
    if (newest && !this.isTyping) this.root.querySelector(".field[data-held]")?.removeAttribute("data-held");
    if (frame.html) morph(find(this.root, "[data-result]"), frame.html, "innerHTML", this.isTyping);
    if (newest && frame.form) morphForm(find(this.root, "[data-forms]"), frame.form, this.isTyping);
    if (frame.form) this.root.classList.remove("loading");
    this.root.querySelector(".more:has(.invalid)")?.setAttribute("open", "");
    this.shown = frame.id;
    this.showStatus(frame);
    if (!newest) return;
    this.link = frame.link ?? this.link;
    if (frame.stopped) this.halted = "stopped";
    else this.halted = frame.error ? "refused" : "";
    if (frame.done) this.root.removeAttribute("aria-busy");
    if (frame.error?.code === "busy") this.retrySoon(frame.id);
    this.root.dispatchEvent(new CustomEvent("frame", { bubbles: true, detail: frame }));
  }

  /** @param {number} id of the request that found the server busy */
  retrySoon(id) {
    const retry = () => id === this.asked && this.request(this.query, this.cause, this);
    setTimeout(retry, 1000 + 2000 * Math.random());
  }

  /** @param {string} cause why a static site's engine is gone */
  showEngineFailure(cause) {
    const hasFile = namesUpload(`?${this.query}`);
    const command = `ulpscope run '/${this.tool}?${this.query.replaceAll("'", "%27")}'`;
    const advice = `The same runs on your own machine${hasFile ? ", given the file's path with its flag" : ""}:`;
    const answer = make("div", { className: "answer" });
    answer.append(
      make(this.isPage ? "h1" : "p", { className: "verdict", textContent: cause }),
      make("p", { className: "detail", textContent: advice }),
      make("pre", { className: "listing wrapped", textContent: command }),
    );
    find(this.root, "[data-result]").replaceChildren(answer);
  }

  /** @param {Frame} frame */
  showStatus(frame) {
    if (frame.error?.code === "engine") return this.showEngineFailure(frame.error.message);
    const isStale = Boolean(frame.error && !frame.html);
    const status = find(this.root, "[data-status]");
    this.root.classList.toggle("stale", isStale);
    for (const input of all(this.root, "input[data-edit]")) {
      input.ariaInvalid = input.dataset.edit === frame.error?.param ? "true" : null;
    }
    if (!frame.error || !isStale) {
      status.replaceChildren();
      return;
    }
    const chip = make("div", { textContent: frame.form ? "Out of date: this is the last good result." : frame.error.message });
    if (frame.problem) chip.insertAdjacentHTML("beforeend", frame.problem);
    if (chip.innerHTML !== status.firstElementChild?.innerHTML) status.replaceChildren(chip);
  }
}

/** @param {string} link */
export function queryOf(link) {
  return new URL(link, location.href).search.slice(1);
}

const lives = new Map(all(document, "[data-live]").map((root) => [root, new Live(root)]));
if (lives.size > 0) connect();

/** The tool that owns this page's address, if there is one. */
export const page = [...lives.values()].find((live) => live.isPage);

/**
 * @param {Element} element
 * @returns {Live | undefined} the live part of the page that holds element
 */
export function liveOf(element) {
  return lives.get(/** @type {HTMLElement} */ (element.closest("[data-live]")));
}

on("click", "[data-stop]", (button) => cancel(liveOf(button)?.slot ?? ""));

// A folded section is drawn only once it is opened. This event does not bubble.
document.addEventListener("toggle", ({ target }) => {
  if (target instanceof Element && target.matches("[data-section][open]:has([data-deferred])")) liveOf(target)?.redraw();
}, true);

on("click", "[data-live] a[href]", (anchor, event) => {
  const live = liveOf(anchor);
  const link = linkOf(anchor.getAttribute("href") ?? "");
  const elsewhere = event.button !== 0 || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!live || elsewhere || link.split("?")[0] !== `/${live.tool}`) return;
  event.preventDefault();
  live.request(queryOf(link), "link");
  if (anchor.closest(".examples")) scrollTo({ top: 0 });
});

on("click", "tr[data-row-link]", (row, event) => {
  const onLink = event.target instanceof Element && event.target.closest("a");
  if (!onLink && getSelection()?.isCollapsed) find(row, ".row-link").click();
});
