// What the card of a choice among options says.

// As BLANK in choice/blanks.py.
const BLANK = /@placeholder\b|\[MASK\]|<mask>|(?<![\p{L}\p{N}_])_+(?![\p{L}\p{N}_])/iu;

function meter(score) {
  const percent = `${Math.round(score * 100)}%`;
  const filled = el("span");
  filled.style.width = percent;
  return el("span.meter", { title: "Share of the score" }, el("span.track", {}, filled), el("span.figure", {}, percent));
}

function choiceParts({ question, options, answer, index, scores, evidence, supported }) {
  const ranked = [...options.keys()].sort((a, b) => scores[b] - scores[a]);
  const rows = ranked.map((i) => el(i === index && supported ? "li.option.best" : "li.option", {}, el("span", {}, options[i]), meter(scores[i])));
  return {
    heading: question.split(BLANK).map((part, i) => [i > 0 && (supported ? el("mark", {}, answer) : "___"), part]),
    verdict: supported ? answer : null,
    failure: "The text speaks for none of the options.",
    body: el("ol.options", {}, rows),
    evidence: [evidence],
  };
}
