// Which entries are shown.

const STATUS_WORDS = {
  happened: "happened", ongoing: "ongoing", future: "yet to happen",
  negated: "did not happen", uncertain: "uncertain",
};
const GROUPS = {
  key: ["Key entries", (entry) => entry.key],
  all: ["All entries", () => true],
  disputed: ["Disputed entries", (entry) => entry.disputed],
  undated: ["Undated entries", (entry) => !entry.begins],
  corrected: ["Corrected entries", (entry) => entry.corrected.length > 0],
  hidden: ["Hidden entries", (entry) => entry.hidden],
};

function searchable(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").toLowerCase();
}

class Filters {
  constructor(onChange) {
    this.onChange = onChange;
    const field = (tag, label, more) => el(tag, { "aria-label": label, oninput: onChange, ...more });
    this.group = field("select.group", "Entries to show");
    this.words = field("input.words", "Filter by words", { type: "search", placeholder: "Find words" });
    this.source = field("select", "Filter by source");
    this.status = field("select", "Filter by status");
    this.from = field("input", "From", { type: "date", max: "9999-12-31" });
    this.to = field("input", "To", { type: "date", max: "9999-12-31" });
    this.narrowing = [this.words, this.source, this.status, this.from, this.to];
    fillSelect(this.status, [["", "Any status"], ...Object.entries(STATUS_WORDS)]);
    this.more = el("div.more-filters", { hidden: "" }, this.source, this.status, el("label", {}, "From", this.from), el("label", {}, "to", this.to));
    this.toggle = button("plain", () => this.unfold(this.more.hidden), "Filters");
    this.unfold(false);
    this.node = el("div.filters", { role: "search" }, this.group, this.words, this.toggle, this.more);
  }

  unfold(open) {
    this.more.hidden = !open;
    setAttribute(this.toggle, "aria-expanded", open);
  }

  /** Offers the groups and sources that `entries` have. */
  offer(entries, sources) {
    const groups = Object.keys(GROUPS).flatMap((name) => {
      const count = entries.filter((entry) => this.inGroup(entry, name)).length;
      const offered = count || name === "all" || name === this.group.value;
      return offered ? [[name, `${GROUPS[name][0]} (${count.toLocaleString("en")})`]] : [];
    });
    fillSelect(this.group, groups);
    fillSelect(this.source, [["", "Any source"], ...sources.map((name) => [name, name])]);
    this.source.hidden = sources.length < 2;
  }

  set(values) {
    for (const [name, value] of Object.entries(values)) this[name].value = value;
    if (values.from) this.unfold(true);
    this.onChange();
  }

  clear() {
    for (const field of this.narrowing) field.value = "";
    this.onChange();
    this.words.focus();
  }

  get narrowed() {
    return this.narrowing.some((field) => field.value);
  }

  /** The dates asked for, in seconds. */
  get range() {
    const [from, to] = [this.from.value, this.to.value];
    return [from ? secondsOf(from) : -Infinity, to ? secondsOf(to) + DAY : Infinity];
  }

  inGroup(entry, name = this.group.value) {
    return (!entry.hidden || name === "hidden") && GROUPS[name][1](entry);
  }

  /** Returns a test of {entry, extent, words}, for all the filters but the group. */
  test() {
    const wanted = searchable(this.words.value).split(/\s+/).filter(Boolean);
    const [source, status, dated] = [this.source.value, this.status.value, this.from.value || this.to.value];
    const [from, to] = this.range;
    return ({ entry, extent, words }) =>
      wanted.every((word) => words.includes(word)) &&
      (!source || entry.mentions.some((quote) => quote.source === source)) &&
      (!status || entry.status === status) &&
      (!dated || (extent !== null && extent.begins[0] < to && extent.ends[1] > from));
  }

  /** "Key entries with the words “pump”, told in log.txt" */
  describe() {
    const [from, to] = this.range;
    const limits = [
      this.words.value.trim() && `with the words “${this.words.value.trim()}”`,
      this.source.value && `told in ${this.source.value}`,
      this.status.value && `marked “${STATUS_WORDS[this.status.value]}”`,
      this.from.value && `on or after ${dayName(from)}`,
      this.to.value && `on or before ${dayName(to - DAY)}`,
    ];
    return `${GROUPS[this.group.value][0]} ${limits.filter(Boolean).join(", ")}`.trim();
  }
}
