// What a reviewer should look at: disputed dates, times that date nothing, and warnings.

function isUnused(time) {
  return !time.events.length && !time.gives_context;
}

class Checks {
  /** `on` has disputed(), quote(span) and entry(event id). */
  constructor(on) {
    this.on = on;
    this.open = null;
    this.chips = el("div.chips");
    this.panel = el("ul.check-list");
  }

  /** `conflicts` are those that no row shows. */
  update({ entries, times, warnings }, conflicts, sources) {
    const hit = (onclick, words, note) => el("li", {}, button("hit", onclick, el("span", {}, words), el("span.cite", {}, note)));
    const several = sources.sources.size > 1;
    const lists = [
      [["time not used", "times not used"], times.filter(isUnused), (time) =>
        hit(() => this.on.quote(time), sources.source(time.source).inContext(time), [several && time.source, plainly(time.reason)].filter(Boolean).join(": "))],
      [["conflict"], conflicts, ({ events, reason }) => hit(() => this.on.entry(events[0]), plainly(reason))],
      [["warning"], warnings, (warning) => el("li.hit", {}, plainly(warning))],
    ];
    const disputed = entries.filter((entry) => entry.disputed && !entry.hidden).length;
    this.lists = lists.filter(([, items]) => items.length).map(([nouns, items, draw]) => ({
      name: nouns[0],
      chip: button("chip.doubt", () => this.show(this.open === nouns[0] ? null : nouns[0]), counted(items.length, ...nouns)),
      draw: () => items.map(draw),
    }));
    fill(this.chips, disputed > 0 && button("chip.alarm", this.on.disputed, counted(disputed, "disputed date")), this.lists.map(({ chip }) => chip));
    // A warning may mean that part of a file went unread, so a new one opens by itself.
    const fresh = warnings.some((warning) => !this.warned?.includes(warning));
    this.warned = warnings;
    this.show(fresh ? "warning" : this.open);
  }

  show(name) {
    const list = this.lists.find((each) => each.name === name);
    this.open = list?.name ?? null;
    for (const each of this.lists) setAttribute(each.chip, "aria-expanded", each === list);
    fill(this.panel, list?.draw()).hidden = !list;
  }
}
