// The text beside the answers to questions. The text shows the marks of one question at a time.

const OUTCOMES = {
  none: "Nothing in the text fits.",
  anchor_not_found: "The event that the question names was not found in the text.",
  not_temporal: "This is not a question about when things happened.",
};

function parsedQuestion(answer) {
  const node = el("span");
  const marks = drawText(node, answer.question, [...answer.event_words, ...answer.relation_words]);
  addClass(marks, answer.event_words, "anchor");
  addClass(marks, answer.relation_words, "relation");
  return node;
}

/** `onAnchor(span)`, where there is a reader to ask again, picks another of the anchors. */
function answerCard({ text, answer }, onSelect, onAnchor) {
  const points = Array.from(text);
  const anchorLine = (label, span, extra) =>
    el("p.about", {}, label, button("inline", () => onSelect(span), inContext(points, span, 30)), extra);
  const rows = answer.events.map((event) =>
    button("hit", () => onSelect(event), el("span", {}, inContext(points, event)), meter(event.score)),
  );
  const list = el("div", {}, rows);
  const keys = arrowKeys(list, rows, (row) => !row.hidden);
  const others = answer.other_anchors.map((span) =>
    anchorLine("", span, onAnchor && button("chip", () => onAnchor(span), "Use this")),
  );
  const note = el("p.empty");
  const node = el(
    "article.card",
    {},
    el("h3", {}, button("question", () => onSelect(null), parsedQuestion(answer))),
    answer.anchor && anchorLine("Taken to mean: ", answer.anchor),
    answer.warnings.map((warning) => notice(warning)),
    list,
    note,
    others.length > 0 &&
      el("details.others", {}, el("summary.about", {}, `${counted(others.length, "other event")} could be meant`), others),
  );
  function filter(least) {
    rows.forEach((row, i) => (row.hidden = isWeak(answer.events[i].score, least)));
    const hidden = rows.filter((row) => row.hidden).length;
    note.textContent = OUTCOMES[answer.outcome] ?? (hidden ? `${counted(hidden, "weak result")} hidden.` : "");
    note.hidden = !note.textContent;
    keys.refresh();
  }
  return { text, answer, node, rows, filter };
}

/** `entries` is a list of {text, answer}. */
function answersView(entries, actions, onAnchor) {
  const prose = el("div.prose");
  const cards = entries.map((entry, i) =>
    answerCard(entry, (span) => select(cards[i], span), onAnchor && ((span) => onAnchor(entry, span))),
  );
  let active = null;
  let marks = new Map();
  let least = 0;

  function activate(card) {
    active = card;
    const { events, anchor, other_anchors } = card.answer;
    const anchors = anchor ? [anchor] : [];
    marks = drawText(prose, card.text, [...events, ...anchors, ...other_anchors]);
    addClass(marks, events, "answer");
    addClass(marks, anchors, "anchor");
    addClass(marks, other_anchors, "other-anchor");
    for (const event of events) for (const mark of marks.get(event)) mark.onclick = () => select(card, event);
    for (const each of cards) setAttribute(each.node, "aria-current", each === card);
    filter(least);
  }

  function select(card, span) {
    if (card !== active) activate(card);
    const { events, anchor } = card.answer;
    for (const node of view.querySelectorAll(".found")) node.classList.remove("found");
    const row = card.rows[events.indexOf(span)];
    for (const node of [row, ...(marks.get(span) ?? [])]) node?.classList.add("found");
    reveal(row);
    reveal(marks.get(span ?? anchor ?? events[0])?.[0]);
  }

  function filter(score) {
    least = score;
    for (const card of cards) card.filter(least);
    for (const event of active?.answer.events ?? []) {
      for (const mark of marks.get(event)) mark.classList.toggle("weak", isWeak(event.score, least));
    }
  }

  const key = (...pairs) => el("span.key", {}, pairs.map(([name, label]) => el(`mark.${name}`, {}, label)));
  const view = viewFrame({
    summary: el("span.summary", {}, counted(cards.length, "question")),
    slider: confidenceSlider(filter),
    actions,
    panes: [
      pane("Document", key(["anchor", "event asked about"], ["answer", "answer"]), prose),
      pane("Answers", key(["relation", "relation"], ["anchor", "event"]), cards.map(({ node }) => node)),
    ],
  });
  if (cards.length) {
    activate(cards[0]);
    requestAnimationFrame(() => select(active, null)); // scrolls once the view is on the page
  }
  return view;
}
