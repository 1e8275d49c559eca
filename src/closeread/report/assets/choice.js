// The documents beside the options' scores, with the evidence marked.

// As BLANK in choice/blanks.py.
const BLANK = /@placeholder\b|\[MASK\]|<mask>|(?<![\p{L}\p{N}_])_+(?![\p{L}\p{N}_])/iu;

function filledQuestion({ question, answer }) {
  return question.split(BLANK).flatMap((part, i) => [i > 0 && el("mark.answer", {}, answer), part]);
}

/** `documents` is a list of [name, text]. */
function choiceView(documents, choice, actions) {
  const { evidence } = choice;
  let evidenceMark = null;
  const texts = documents.flatMap(([name, text]) => {
    const prose = el("div.prose");
    const spans = name === evidence.source ? [evidence] : [];
    const marks = drawText(prose, text, spans);
    addClass(marks, spans, "evidence");
    evidenceMark ??= marks.get(evidence)?.[0];
    return [documents.length > 1 && el("h3.source", {}, name), prose];
  });
  const ranked = choice.options.map((_, i) => i).sort((a, b) => choice.scores[b] - choice.scores[a]);
  const rows = ranked.map((i) =>
    el(
      i === choice.index ? "li.option.best" : "li.option",
      {},
      el("span", {}, choice.options[i], i === choice.index && el("span.status", {}, "chosen")),
      meter(choice.scores[i], "Share of the score"),
    ),
  );
  const summary = el("span.summary");

  function filter(least) {
    ranked.forEach((i, at) => (rows[at].hidden = i !== choice.index && isWeak(choice.scores[i], least)));
    const hidden = rows.filter((row) => row.hidden).length;
    summary.textContent = counted(rows.length - hidden, "option") + (hidden ? `, ${hidden} hidden` : "");
  }

  const card = el(
    "article.card",
    {},
    el("h3.question", {}, filledQuestion(choice)),
    choice.warnings.map((warning) => notice(warning)),
    el("ol.options", {}, rows),
    el("p.about", {}, `Evidence, from ${evidence.source}`),
    button("quote", () => reveal(evidenceMark), evidence.text),
  );
  filter(0);
  requestAnimationFrame(() => reveal(evidenceMark)); // once the view is on the page
  return viewFrame({
    summary,
    slider: confidenceSlider(filter),
    actions,
    panes: [
      pane("Document", el("span.key", {}, el("mark.evidence", {}, "evidence")), texts),
      pane("Choice", null, card),
    ],
  });
}
