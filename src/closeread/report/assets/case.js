// The panes side by side. On a narrow screen they take turns, each with the whole of it.

class CaseView {
  /** `documents` is a list of [name, text]. `editor` is the web page's, and a report has none. */
  constructor(documents, { chronology = true, answers = false, editor } = {}) {
    this.sources = new SourcePane(documents, (spans) => this.openMark(spans));
    const on = { quote: () => this.turnTo(this.sources), pick: editor?.pick };
    this.chronology = chronology ? new ChronologyPane(this.sources, on, editor) : null;
    this.answers = answers ? new AnswerPane(this.sources, (quotes, first) => this.showEvidence(quotes, first), editor) : null;
    this.tabs = [[this.chronology, "Chronology"], [this.answers, "Questions"], [this.sources, "Document"]]
      .filter(([pane]) => pane)
      .map(([pane, name]) => ({ pane, tab: button("tab", () => this.turnTo(pane), name) }));
    const panes = el("div.panes", {}, this.tabs.map(({ pane }) => pane.node));
    panes.classList.toggle("three", this.tabs.length === 3);
    panes.classList.toggle("even", !chronology);
    this.node = el("div.view", {}, el("nav.turns", { "aria-label": "Panes" }, this.tabs.map(({ tab }) => tab)), panes);
    this.turnTo(this.tabs[0].pane);
  }

  turnTo(shown) {
    const hadFocus = this.node.contains(document.activeElement);
    for (const { pane, tab } of this.tabs) {
      pane.node.classList.toggle("turned-to", pane === shown);
      setAttribute(tab, "aria-pressed", pane === shown);
    }
    const left = hadFocus && getComputedStyle(document.activeElement).visibility === "hidden";
    if (left) this.tabs.find(({ pane }) => pane === shown).tab.focus();
  }

  openMark(spans) {
    const [quote] = spans.filter((span) => span.id).sort((a, b) => a.end - a.start - (b.end - b.start));
    if (!quote || this.chronology.on.pick?.(this.chronology.entry(quote.id))) return;
    this.chronology.select(quote.id, quote);
    this.turnTo(this.chronology);
  }

  showEvidence(quotes, first) {
    this.chronology?.select(this.chronology.entryAt(first)?.id, first);
    this.sources.show(quotes, first);
    this.turnTo(this.sources);
  }
}
