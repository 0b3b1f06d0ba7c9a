// One line of a row editor's text, as parts that can be edited and written back.

/**
 * These three mirror tool.Rows.
 * @typedef {{Name: string, Label: string, Arguments: string, Heading?: string, Keys?: string, More?: string, Holds?: string}} RowKind
 * @typedef {{Label: string, Help?: string, Options?: string[], Suggest?: string, Follows?: string, Action?: boolean}} RowSetting
 * @typedef {{Noun: string, Named: boolean, Semicolons: boolean, Kinds: RowKind[], Settings?: Record<string, RowSetting>}} RowSpec
 */

/** A key and its =, or brackets, inside which an = belongs to the value. */
const keyOrBrackets = /(?:^|\s)([A-Za-z][\w-]*)\s*=|\([^()]*\)/g;

/**
 * Splits key=value pairs. A value runs up to the next key, so it may hold spaces.
 * @param {string} text
 * @returns {{loose: string, settings: Map<string, string>}} loose is whatever is not a setting
 */
function splitSettings(text) {
  const keys = [...text.matchAll(keyOrBrackets)].filter((match) => match[1]);
  const settings = new Map();
  let loose = text.slice(0, keys[0]?.index).trim();
  keys.forEach((match, i) => {
    const key = match[1].toLowerCase().replaceAll("-", "_");
    const value = text.slice(match.index + match[0].length, keys[i + 1]?.index).trim();
    if (settings.has(key)) loose = `${loose} ${key}=${value}`.trim();
    else settings.set(key, value);
  });
  return { loose, settings };
}

export class Line {
  /**
   * @param {RowSpec} spec
   * @param {string} text
   */
  constructor(spec, text) {
    this.spec = spec;
    /** As it was typed, until a part is edited. */
    this.text = text;
    const start = spec.Settings ? (/^(#|\/\/)/.test(text) ? 0 : text.search(/(?<=\s.*)(#|\/\/)/)) : -1;
    this.comment = start < 0 ? "" : text.slice(start);
    this.isComment = start === 0;
    const words = text.slice(0, text.length - this.comment.length).trim();
    const [, name, kind, rest] = words.match(spec.Named ? /^(\S*)\s*(\S*)\s*(.*)$/s : /^()(\S*)\s*(.*)$/s) ?? [];
    this.name = name;
    this.kind = kind.toLowerCase();
    const { loose, settings } = spec.Settings ? splitSettings(rest) : { loose: rest, settings: new Map() };
    this.loose = loose;
    /** @type {Map<string, string>} */
    this.settings = settings;
    /** Settings of the kinds that it had before, for when it gets one that takes them again. @type {Map<string, string>} */
    this.earlier = new Map();
  }

  get rowKind() {
    return this.spec.Kinds.find(({ Name }) => Name === this.kind);
  }

  /**
   * @param {"Keys" | "More"} list
   * @returns {string[][]} the kind's keys, with those that exclude each other together
   */
  groups(list) {
    return (this.rowKind?.[list]?.split(" ") ?? []).map((group) => group.split("|"));
  }

  /** Brings text up to date with the parts. */
  rewrite() {
    const comment = this.comment.trim().replace(/^(?!#|\/\/|$)/, "# ");
    if (this.isComment) {
      this.text = comment || "#";
      return;
    }
    // A name must stay one word, or the other parts would shift.
    const name = this.spec.Named ? this.name.trim().replace(/\s+/g, "_") || "_" : "";
    const settings = [...this.settings].filter(([, value]) => value.trim()).map(([key, value]) => `${key}=${value.trim()}`);
    this.text = [name, this.kind, this.loose.trim(), ...settings, comment].filter(Boolean).join(" ");
  }

  /**
   * Starts from the new kind's own arguments, and carries over the settings that still mean the same.
   * @param {string} kind
   */
  changeKind(kind) {
    const before = { heading: this.rowKind?.Heading, settings: this.settings };
    for (const key of this.takenKeys()) this.earlier.set(this.memoryKey(key), this.settings.get(key) ?? "");
    for (const [key, value] of this.settings) this.earlier.set(this.memoryKey(key), value);
    this.kind = kind;
    if (!this.spec.Settings) {
      this.loose = this.rowKind?.Arguments ?? "";
      return;
    }
    this.settings = splitSettings(this.rowKind?.Arguments ?? "").settings;
    for (const group of [...this.groups("Keys"), ...this.groups("More")]) {
      for (const key of group) {
        const related = before.heading === this.rowKind?.Heading ? before.settings.get(key) : "";
        const value = this.spec.Settings[key].Follows ? this.earlier.get(this.memoryKey(key)) : related;
        if (!value) continue;
        for (const rival of group.filter((other) => other !== key)) this.settings.delete(rival);
        this.settings.set(key, value);
      }
    }
  }

  takenKeys() {
    return [...this.groups("Keys"), ...this.groups("More")].flat();
  }

  /** @param {string} key */
  memoryKey(key) {
    // A kind that was mistyped most likely held a number.
    return this.spec.Settings?.[key]?.Follows === "value" ? `${this.rowKind?.Holds ?? "number"} ${key}` : key;
  }
}
