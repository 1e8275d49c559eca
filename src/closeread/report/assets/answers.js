// Questions and their answers, the newest first.

const OUTCOMES = {
  none: "Nothing in the text fits.",
  anchor_not_found: "The text does not tell of what the question names.",
  not_temporal: "The text does not say.",
  unknown: "The text leaves this open.",
};
const EVIDENCE_IN_SIGHT = 3;

function citedWords({ text, when }) {
  return when ? `${text} (${when})` : text;
}

/** `onMeant(id, ids)`, where there is a case to ask again, takes one of several entries. */
function takenLine({ words, entry, rivals }, several, onMeant) {
  const label = el("span", {}, several ? `“${words.text}” taken to mean: ` : "Taken to mean: ");
  const fitting = [entry, ...rivals].filter(Boolean);
  if (!onMeant || !rivals.length) {
    const others = rivals.length > 0 && `. Or: ${rivals.map(citedWords).join("; ")}`;
    return entry && el("p.taken", {}, label, el("span", {}, citedWords(entry), others));
  }
  const select = el("select", { onchange: () => onMeant(select.value, fitting.map(({ id }) => id)) });
  fillSelect(select, [...(entry ? [] : [["", "None of these"]]), ...fitting.map((each) => [each.id, citedWords(each)])]);
  return el("label.taken", {}, label, select);
}

function answerParts(result, onMeant) {
  const { question, answer, outcome, taken, entries, events } = result;
  const listed = entries.map(({ quote, text, when }) => ({ ...quote, shown: [when && el("b", {}, `${when} `), text] }));
  const holds = (outer, inner) => outer.source === inner.source && outer.start <= inner.start && inner.end <= outer.end;
  // A fact's words are shown within their sentence, which need not then come again.
  const quotes = answer?.evidence.filter((quote, i, all) => i === 0 || result.kind !== "fact" || !holds(quote, all[0]));
  const evidence = listed.length ? listed : (quotes ?? events);
  // The line of an answer that lists entries would only repeat them.
  const verdict = listed.length > 1 ? counted(listed.length, "entry", "entries") : answer?.text;
  return {
    heading: question,
    verdict: outcome === "answered" ? (verdict ?? counted(events.length, "event")) : null,
    failure: answer?.text ?? OUTCOMES[outcome],
    body: taken.map((each) => takenLine(each, taken.length > 1, onMeant)),
    evidence,
  };
}

/** In "No: it came later", the answer is the "No". */
function withBoldLead(line) {
  const at = line.search(/: |$/);
  return [el("b", {}, line.slice(0, at)), line.slice(at)];
}

class AnswerPane {
  /** `onEvidence(quotes, first)` shows the quotes. `editor`, on the web page, asks and dismisses. */
  constructor(sources, onEvidence, editor) {
    Object.assign(this, { sources, onEvidence, editor });
    this.list = el("div.scroll", { tabindex: -1 });
    const top = editor?.askForm ?? el("header", {}, el("h2", {}, "Answers"));
    this.node = el("section.pane.answers", { "aria-label": "Questions" }, top, this.list);
  }

  /** `results` is a list of {result, asked, sources}. `sources` has the names that were changed. */
  update(results) {
    const controls = () => [...this.list.querySelectorAll("button, select")];
    const focused = controls().indexOf(document.activeElement);
    this.cards = results.map((each) => this.card(each));
    fill(this.list, this.cards.map(({ node }) => node));
    if (focused >= 0) (controls()[focused] ?? this.editor.askForm.querySelector("input")).focus();
  }

  card({ result, asked, sources }) {
    const onMeant = this.editor && ((id, ids) => this.editor.onMeant(asked, id, ids));
    const parts = result.options ? choiceParts(result) : answerParts(result, onMeant);
    const quotes = parts.evidence.map((quote) => ({ ...quote, source: new Map(sources).get(quote.source) ?? quote.source }));
    const hits = quotes.map((quote) => {
      const words = quote.shown ?? (quote.text.length < 40 ? this.sources.source(quote.source).inContext(quote) : el("q", {}, quote.text));
      return el("li", {}, button("hit", () => this.onEvidence(quotes, quote), words, el("span.cite", {}, cite(quote))));
    });
    const rest = hits.length > EVIDENCE_IN_SIGHT + 1 ? hits.splice(EVIDENCE_IN_SIGHT) : [];
    const dismiss = this.editor && button("dismiss", () => this.editor.onDismiss(asked), "×");
    if (dismiss) setAttribute(dismiss, "aria-label", `Remove the question: ${result.question}`);
    const node = el(
      "article.card",
      {},
      el("header", {}, el("h3.question", {}, parts.heading), dismiss),
      el("p.verdict", {}, parts.verdict ? withBoldLead(parts.verdict) : parts.failure),
      result.warnings.filter((warning) => !this.editor?.isShown(warning)).map((warning) => notice(sentence(plainly(warning)))),
      parts.body,
      el("ul.evidence", {}, hits),
      rest.length > 0 && el("details", {}, el("summary", {}, `${rest.length.toLocaleString("en")} more`), el("ul.evidence", {}, rest)),
    );
    return { node, quotes, said: parts.verdict ?? parts.failure };
  }

  /** Lights up the evidence of the first answer. */
  showFirst() {
    this.list.scrollTop = 0;
    if (this.cards.length) this.sources.show(this.cards[0].quotes);
  }
}
