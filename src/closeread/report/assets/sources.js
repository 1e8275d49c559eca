// The pane that shows one document at a time, with marks in it.

const PART_LENGTH = 3000; // a long text is cut at line ends, so that only what is in sight is laid out

class SourcePane {
  /** `documents` is a list of [name, text]. `onMark` gets the spans of a mark that is clicked. */
  constructor(documents, onMark) {
    this.sources = new Map(documents.map(([name, text]) => [name, new Source(name, text)]));
    this.spans = []; // each with its `source`
    this.found = [];
    this.prose = el("div.prose", {
      onclick: ({ target }) => target.spans && getSelection().isCollapsed && onMark?.(target.spans),
    });
    this.picker = el("select.source-picker", { "aria-label": "Document", onchange: () => this.open(this.picker.value) });
    fillSelect(this.picker, documents.map(([name]) => [name, name || "Document"]));
    this.where = el("span.where");
    this.tools = el("span.tools");
    this.scroll = el("div.scroll", { tabindex: 0, role: "region", "aria-label": "Text of the document" }, this.prose);
    const name = documents.length > 1 ? this.picker : el("h2.source-name", {}, documents[0]?.[0] || "Document");
    this.node = el("section.pane.sources", { "aria-label": "Document" }, el("header", {}, name, this.where, this.tools), this.scroll);
    if (documents.length) this.open(documents[0][0]);
  }

  /** A result of one text may leave its source unnamed. */
  source(name) {
    return this.sources.get(name) ?? this.sources.values().next().value;
  }

  open(name) {
    const source = (this.shown = this.source(name));
    this.picker.value = source.name;
    this.where.textContent = "";
    this.parts = [];
    for (let at = 0; at < source.text.length; ) {
      const end = source.text.indexOf("\n", at + PART_LENGTH) + 1 || source.text.length;
      this.parts.push({ start: source.point(at), end: source.point(end), node: el("div") });
      at = end;
    }
    this.ends = this.parts.map((part) => part.end);
    fill(this.prose, this.parts.map((part) => part.node));
    this.scroll.scrollTop = 0;
    this.mark(this.spans);
  }

  mark(spans) {
    this.spans = spans;
    for (const part of this.parts) part.spans = [];
    for (const span of spans) for (const part of this.partsOf(span)) part.spans.push(span);
    for (const part of this.parts) {
      const key = JSON.stringify(part.spans);
      if (key !== part.key) this.draw(Object.assign(part, { key }));
    }
  }

  /** Lights up `quotes`, and turns to `first`. */
  show(quotes, first = quotes[0]) {
    const before = this.found;
    this.found = quotes.map((quote) => ({ ...quote, kind: "found", first: quote === first }));
    if (first && this.source(first.source) !== this.shown) this.open(first.source);
    else for (const part of new Set([...before, ...this.found].flatMap((span) => this.partsOf(span)))) this.draw(part);
    this.where.textContent = first ? cite(first, false) : "";
    reveal([...this.prose.querySelectorAll(".found")].find((mark) => mark.spans.some((span) => span.first)));
  }

  partsOf({ source, start, end }) {
    if (this.source(source) !== this.shown) return [];
    return this.parts.slice(countBelow(this.ends, start + 1), countBelow(this.ends, end) + 1);
  }

  draw(part) {
    const found = this.found.filter((span) => this.partsOf(span).includes(part));
    fill(part.node, this.shown.marked(part.start, part.end, [...part.spans, ...found]));
  }

  /** The words that the reader has selected with the pointer, or null. */
  selection() {
    const chosen = getSelection();
    const range = chosen.rangeCount ? chosen.getRangeAt(0) : null;
    if (!range || !this.prose.contains(range.startContainer) || !String(range).trim()) return null;
    const offset = (node, at) => {
      const lead = new Range();
      lead.selectNodeContents(this.prose);
      if (this.prose.contains(node)) lead.setEnd(node, at);
      return this.shown.point(String(lead).length);
    };
    const start = offset(range.startContainer, range.startOffset);
    return { source: this.shown.name, start, end: offset(range.endContainer, range.endOffset) };
  }
}
