// Draws the one result that a report holds.

function timelineView({ documents, timeline, note }) {
  const view = new CaseView(documents);
  view.chronology.update(timeline);
  // A report with a note holds a choice of entries already.
  if (note) view.chronology.filters.set({ group: timeline.entries.some((entry) => !entry.hidden) ? "all" : "hidden" });
  return view;
}

function answersView(documents, results) {
  const view = new CaseView(documents, { chronology: false, answers: true });
  view.answers.update(results);
  requestAnimationFrame(() => view.answers.showFirst()); // scrolls once the view is on the page
  return view;
}

const VIEWS = {
  timeline: () => timelineView(DATA),
  choice: () => answersView(DATA.documents, [{ result: DATA.choice }]),
  answers: () => answersView(DATA.documents, DATA.answers),
};

byId("title").textContent = DATA.title;
fill(byId("stage"), DATA.note && el("p.hint", {}, DATA.note), VIEWS[DATA.kind]().node);
