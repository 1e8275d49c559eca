// The text beside its timeline. Selecting an event colours the others by their order.

const BASES = { model: "read from text", stated_times: "stated times", inferred: "inferred" };
const STATUS_WORDS = {
  happened: "happened", ongoing: "ongoing", future: "future",
  negated: "did not happen", uncertain: "uncertain",
};

function timeCell(time) {
  if (!time) return el("span.when");
  const bounds = (time.earliest || time.latest) && `${time.earliest ?? "?"} to ${time.latest ?? "?"}`;
  return el(
    "span.when",
    { title: bounds || null },
    el("span.stated", {}, time.text),
    el("small", {}, daysOf(time)),
    time.ambiguous && el("small.doubt", {}, "ambiguous"),
  );
}

function timelineRow(event, onclick) {
  const link = el("span.link");
  const row = button(
    "row",
    onclick,
    timeCell(event.time),
    el("span.rail", { "aria-hidden": true }),
    el("span.phrase", {}, phraseOf(event)),
    el("span.facts", {}, el("span.status", {}, STATUS_WORDS[event.status]), meter(event.score), link),
  );
  Object.assign(row.dataset, { id: event.id, status: event.status });
  return { row, link };
}

function selectionSummary(event, relations, clear) {
  if (!event) return [el("span.hint", {}, "Select an event to see what came before, during and after it.")];
  const count = (name) => relations.filter((relation) => relation === name).length;
  return [
    el("span.chosen", {}, phraseOf(event)),
    el(
      "span.legend",
      {},
      ["before", "during", "after"].map((name) =>
        el("span.swatch", { "data-relation": name }, `${count(name)} ${name}`),
      ),
      el("span.hint", {}, `${count(undefined)} not ordered`),
      button("quiet", clear, "Clear"),
    ),
  ];
}

function timelineView(text, timeline, actions) {
  const { events } = timeline;
  const order = new Order(timeline);
  const times = events.flatMap(({ time }) => time ?? []);
  const prose = el("div.prose");
  const marks = drawText(prose, text, [...events, ...times]);
  addClass(marks, times, "time");
  addClass(marks, events, "event");
  const items = new Map(
    events.map((event) => {
      const parts = timelineRow(event, () => toggle(event.id));
      return [event.id, { event, marks: marks.get(event), ...parts }];
    }),
  );
  for (const { event, marks } of items.values()) {
    marks[0]?.setAttribute("role", "button");
    for (const mark of marks) {
      Object.assign(mark.dataset, { id: event.id, status: event.status });
      mark.title = `${STATUS_WORDS[event.status]}, ${percent(event.score)}`;
      mark.onclick = () => mark.classList.contains("weak") || toggle(event.id);
    }
  }

  const rows = [...items.values()].map(({ row }) => row);
  const list = el("div.rows", {}, rows);
  const rowKeys = arrowKeys(list, rows, (row) => !row.hidden);
  const markKeys = arrowKeys(
    prose,
    [...prose.querySelectorAll("[role=button]")],
    (mark) => !mark.classList.contains("weak"),
  );
  const summary = el("span.summary");
  const selection = el("div.selection", { role: "status" });
  const empty = el("p.empty");
  let selected = null;
  let least = 0;
  let shown = [];

  function toggle(id) {
    select(id === selected ? null : id);
  }

  function select(id) {
    selected = shown.some(({ event }) => event.id === id) ? id : null;
    colour();
    if (selected === null) return;
    const { row, marks } = items.get(id);
    reveal(row);
    reveal(marks[0]);
    rowKeys.moveStop(row);
    markKeys.moveStop(marks[0]);
  }

  function colour() {
    const around = selected === null ? new Map() : order.around(selected, least);
    for (const [id, { row, link, marks }] of items) {
      const found = row.hidden ? undefined : around.get(id);
      const relation = id === selected ? "selected" : found?.relation;
      for (const node of [row, ...marks]) setAttribute(node, "data-relation", relation);
      for (const node of [row, ...marks.slice(0, 1)]) setAttribute(node, "aria-pressed", id === selected);
      const words = found ? `${found.relation} · ${BASES[found.basis]} · ${percent(found.score)}` : "";
      if (link.textContent !== words) link.textContent = words; // spares most rows a new layout
    }
    prose.classList.toggle("has-selection", selected !== null);
    const others = shown.filter(({ event }) => event.id !== selected);
    const relations = others.map(({ event }) => around.get(event.id)?.relation);
    selection.replaceChildren(...selectionSummary(items.get(selected)?.event, relations, () => select(null)));
  }

  function filter(score) {
    least = score;
    for (const { event, row, marks } of items.values()) {
      row.hidden = isWeak(event.score, least);
      for (const mark of marks) mark.classList.toggle("weak", row.hidden);
    }
    shown = [...items.values()].filter(({ row }) => !row.hidden);
    // A list has to put one event above another: the rail says whether that order is known.
    const precedes = order.closure(least);
    shown.forEach(({ event, row }, i) => {
      const next = shown[i + 1]?.event;
      row.dataset.rail = !next ? "end" : precedes(event.id, next.id) ? "known" : "unknown";
    });
    const hidden = events.length - shown.length;
    summary.textContent = counted(shown.length, "event") + (hidden ? `, ${hidden} hidden` : "");
    empty.hidden = shown.length > 0;
    empty.textContent = hidden ? "Every event is below the minimum confidence." : "No events were found.";
    if (items.get(selected)?.row.hidden) selected = null;
    rowKeys.refresh();
    markKeys.refresh();
    colour();
  }

  const conflicts = timeline.conflicts.map((conflict) =>
    notice(
      el("b", {}, "Conflict: "),
      conflict.reason,
      conflict.events.map((id) => button("chip", () => select(id), items.get(id).event.text)),
    ),
  );
  const railKey = el("span.key", {}, el("span.line", {}, "then"), el("span.line.unknown", {}, "no known order"));
  const view = viewFrame({
    summary,
    slider: confidenceSlider(filter),
    actions,
    above: [
      ...notices(timeline.warnings.map((warning) => notice(warning)), "warning"),
      ...notices(conflicts, "conflict"),
      selection,
    ],
    panes: [pane("Document", null, prose), pane("Timeline", railKey, list, empty)],
  });
  view.addEventListener("keydown", ({ key }) => key === "Escape" && select(null));
  filter(0);
  return view;
}
