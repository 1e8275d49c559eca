// What the three views share: a toolbar, notices, and two panes side by side.

function pane(title, key, ...content) {
  return el(
    "section.pane",
    { "aria-label": title },
    el("header", {}, el("h2", {}, title), key),
    el("div.scroll", {}, ...content),
  );
}

/** Calls `onChange` with the least score to show, from 0 to 1. */
function confidenceSlider(onChange) {
  const shown = el("span.figure", {}, "0%");
  const input = el("input", {
    type: "range", min: 0, max: 100, value: 0, "aria-label": "Minimum confidence",
    oninput: () => {
      shown.textContent = `${input.value}%`;
      onChange(input.value / 100);
    },
  });
  return el("label.slider", {}, "Minimum confidence", input, shown);
}

/** Compares as displayed, so that "70%" is not hidden by a slider at 70%. */
function isWeak(score, least) {
  return Math.round(score * 100) < Math.round(least * 100);
}

function notice(...content) {
  return el("p.notice", {}, ...content);
}

/** One notice stands alone; more fold away behind their count. */
function notices(items, noun) {
  if (items.length < 2) return items;
  const summary = el("summary", {}, counted(items.length, noun));
  return [el("details.notices", {}, summary, el("div", {}, items))];
}

function viewFrame({ summary, slider, actions = [], above = [], panes }) {
  return el(
    "div.view",
    {},
    el("div.toolbar", {}, summary, slider, actions.length > 0 && el("div.actions", {}, actions)),
    above,
    el("div.panes", {}, panes),
  );
}
