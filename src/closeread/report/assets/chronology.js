// The pane that lists a timeline's entries beside a time axis.

// Rows stand in batches, which the browser lays out only as they come into sight.
const BATCH_ROWS = 40;
const ROW_HEIGHT = 52; // pixels, roughly

class ChronologyPane {
  /** `on` has quote(quote) for a click on a quote, and may have pick(entry), which can claim a click. */
  constructor(sources, on, editor) {
    Object.assign(this, { sources, on, editor, items: [], shown: [], selected: null });
    this.filters = new Filters(() => this.filter());
    this.checks = new Checks({
      disputed: () => this.filters.set({ group: this.filters.group.value === "disputed" ? "all" : "disputed" }),
      quote: (quote) => this.showQuote(quote),
      entry: (id) => this.select(this.items.find(({ entry }) => entry.events.includes(id))?.entry.id),
    });
    this.summary = el("h2.summary", { tabindex: -1 });
    this.axis = el("div.axis");
    this.grid = el("div.grid", { "aria-hidden": true });
    this.list = el("div.entries", { role: "list" });
    this.rest = el("p.rest");
    this.moveStop = arrowKeys(this.list, () => this.items.filter(({ node }) => !node.hidden).map(({ row }) => row));
    const key = (kind, words) => el("span", {}, el(`i.${kind}`), words);
    this.node = el(
      "section.pane.chronology",
      { "aria-label": "Chronology", onkeydown: (press) => press.key === "Escape" && !press.defaultPrevented && this.close() },
      el("header", {}, this.summary, this.checks.chips),
      this.checks.panel,
      this.filters.node,
      el(
        "div.scroll",
        {},
        el("div.columns.sticky", {}, el("span", {}, "When"), el("span", {}, "What"), this.axis),
        el("div.listed", {}, this.grid, this.list),
        this.rest,
      ),
      el("footer.legend", {}, key("dot", "at"), key("lasted", "lasted"), key("maybe", "sometime within"), key("break", "the scale changes")),
      editor && el("footer.off-calendar", {}, "For a time axis, give one entry a full date, or set “Written on” under Documents."),
    );
    new ResizeObserver(() => this.drawScale()).observe(this.axis);
  }

  /** Shows another timeline of the same documents. Returns the entries whose time has changed. */
  update(timeline) {
    const before = new Map(this.items.map((item) => [item.entry.id, item]));
    const was = this.selected?.entry;
    const hadFocus = this.list.contains(document.activeElement);
    this.unselect();
    const zone = usualZone(timeline.entries);
    const conflictsOf = new Map();
    for (const conflict of timeline.conflicts) {
      for (const id of conflict.events) conflictsOf.set(id, [...(conflictsOf.get(id) ?? []), conflict]);
    }
    const elsewhere = new Set(timeline.conflicts);
    this.items = timeline.entries.map((entry) => {
      const conflicts = entry.disputed ? [...new Set(entry.events.flatMap((id) => conflictsOf.get(id) ?? []))] : [];
      for (const conflict of conflicts) elsewhere.delete(conflict);
      const reasons = conflicts.map(({ reason }) => sentence(plainly(reason)));
      const [key, old] = [JSON.stringify([entry, reasons, zone]), before.get(entry.id)];
      if (old?.key === key) return old;
      const onclick = () => this.on.pick?.(entry) || this.select(this.selected?.entry === entry ? null : entry.id);
      return { entry, key, extent: extentOf(entry, zone), ...entryRow(entry, reasons, this.sources.sources.size > 1, onclick) };
    });
    const moved = this.items.filter(({ entry }) => (before.get(entry.id)?.entry ?? entry).when !== entry.when);
    for (const { node } of moved) {
      node.classList.add("moved");
      node.onanimationend = () => node.classList.remove("moved");
    }
    this.arrange();
    this.axis.title = zone ? `Times on the axis are UTC${zone === "Z" ? "" : zone}` : "";
    this.node.classList.toggle("no-axis", !this.items.some(({ extent }) => extent));
    this.filters.offer(timeline.entries, [...this.sources.sources.keys()]);
    this.checks.update(timeline, [...elsewhere], this.sources);
    this.sources.mark([
      ...timeline.entries.flatMap((entry) => (entry.hidden ? [] : entry.mentions.map((quote) => ({ ...quote, kind: entry.key ? "mention" : "minor", id: entry.id })))),
      ...timeline.times.map((time) => ({ ...time, kind: isUnused(time) ? "unused" : "time", title: plainly(time.reason) })),
    ]);
    this.filter();
    this.select(was && (this.entry(was.id) ?? this.entryAt(was.mentions[0]))?.id);
    if (hadFocus) this.focus();
    return moved.map(({ entry }) => entry);
  }

  /** Touches only the batches whose rows have changed. */
  arrange() {
    const count = Math.ceil(this.items.length / BATCH_ROWS);
    while (this.list.children.length > count) this.list.lastChild.remove();
    for (let i = 0; i < count; i++) {
      const batch = this.list.children[i] ?? this.list.appendChild(el("div"));
      const nodes = this.items.slice(i * BATCH_ROWS, (i + 1) * BATCH_ROWS).map(({ node }) => node);
      if (nodes.length !== batch.children.length || nodes.some((node, at) => node !== batch.children[at])) fill(batch, nodes);
    }
  }

  entry(id) {
    return this.items.find(({ entry }) => entry.id === id)?.entry;
  }

  /** The entry whose mention fits `span` most closely. */
  entryAt({ source, start, end }) {
    let [best, closest] = [undefined, 0];
    for (const { entry } of this.items) {
      for (const quote of entry.mentions) {
        const fit = (Math.min(end, quote.end) - Math.max(start, quote.start)) / (Math.max(end, quote.end) - Math.min(start, quote.start));
        if (fit > closest && this.sources.source(source).name === quote.source) [best, closest] = [entry, fit];
      }
    }
    return best;
  }

  filter() {
    const passes = this.filters.test();
    const matching = this.items.filter(passes);
    this.shown = matching.filter(({ entry }) => this.filters.inGroup(entry));
    const shown = new Set(this.shown);
    let day;
    for (const item of this.items) {
      // The selected entry stays in sight, and says that it is not among those shown.
      item.node.hidden = !shown.has(item) && item !== this.selected;
      item.node.classList.toggle("outside", !shown.has(item));
      if (item.node.hidden) continue;
      item.node.classList.toggle("same-day", Boolean(day) && item.day === day);
      day = item.day;
    }
    for (const batch of this.list.children) {
      const rows = [...batch.children].filter((node) => !node.hidden).length;
      batch.hidden = !rows;
      batch.style.containIntrinsicBlockSize = `auto ${rows * ROW_HEIGHT}px`;
    }
    const total = this.items.filter(({ entry }) => !entry.hidden).length;
    const all = counted(total, "entry", "entries");
    const summary = this.shown.length === total ? all : `${this.shown.length.toLocaleString("en")} of ${all}`;
    if (this.summary.textContent !== summary) announce((this.summary.textContent = summary));
    const more = matching.filter((item) => !shown.has(item) && !item.entry.hidden).length;
    const showAll = () => {
      this.filters.set({ group: "all" });
      this.filters.group.focus();
    };
    fill(
      this.rest,
      !this.shown.length && (this.items.length ? "No entry fits the filters. " : "No events were found."),
      more > 0 && button("quiet", showAll, `Show ${counted(more, "other entry", "other entries")}`),
      this.filters.narrowed && button("quiet", () => this.filters.clear(), "Clear the filters"),
    );
    this.moveStop((this.selected ?? this.shown[0])?.row);
    this.drawScale();
  }

  drawScale() {
    const [from, to] = this.filters.range;
    const dated = (this.shown.length ? this.shown : this.items).filter(({ extent }) => extent);
    // A date that is only bounded by others adds nothing to the scale.
    const firm = dated.filter(({ entry }) => entry.dated_by !== "bounded");
    const anchors = (firm.length ? firm : dated).flatMap(({ extent }) => anchorsOf(extent));
    const within = anchors.filter(({ at }) => at >= from && at <= to);
    const width = this.axis.clientWidth;
    const scale = anchors.length && width ? new Scale(within.length ? within : anchors, width) : null;
    const zoom = ({ start, end }) => {
      this.filters.set({ from: partsOf(start).iso, to: partsOf(end - 1).iso });
      this.filters.from.focus();
    };
    const { header, grid } = scale ? drawAxis(scale, zoom) : {};
    fill(this.axis, header);
    fill(this.grid, grid);
    const key = String(scale?.knots);
    for (const item of this.items) {
      if (item.node.hidden || item.drawnOn === key) continue;
      item.drawnOn = key;
      fill(item.bar, scale && item.extent && drawBar(scale, item.extent, item.entry.dated_by === "bounded"));
    }
  }

  /** Opens an entry, and turns the document to `quote` or to its best mention. */
  select(id, quote) {
    const [old, item] = [this.selected, this.items.find(({ entry }) => entry.id === id) ?? null];
    this.unselect();
    this.selected = item;
    if (item) {
      item.node.classList.add("is-selected");
      item.node.append(entryDetails(item.entry, (quote) => this.showQuote(quote, item.entry.mentions), this.editor));
      setAttribute(item.row, "aria-expanded", true);
      this.moveStop(item.row);
    }
    if ([old, item].some((each) => each?.node.classList.contains("outside"))) this.filter();
    this.sources.show(item ? [...new Set([...item.entry.mentions, quote ?? item.entry.mentions[0]])] : [], quote);
    reveal(item?.node);
  }

  unselect() {
    if (!this.selected) return;
    const { node, row } = this.selected;
    node.querySelector(".details").remove();
    node.classList.remove("is-selected");
    setAttribute(row, "aria-expanded", false);
    this.selected = null;
  }

  close() {
    const { row } = this.selected ?? {};
    if (!row) return;
    this.select(null);
    (row.closest("[hidden]") ? this.summary : row).focus({ preventScroll: true });
  }

  focus() {
    (this.selected?.row ?? this.summary).focus({ preventScroll: true });
  }

  showQuote(quote, quotes = [quote]) {
    this.sources.show(quotes, quote);
    this.on.quote();
  }
}
