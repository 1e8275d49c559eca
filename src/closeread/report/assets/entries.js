// One entry: its row, and the details that open below it.

const DATED_BY = {
  stated: "The text states this time.",
  counted: "Counted from another time in the text.",
  context: "Taken from a heading, a stamp or the day being told.",
  bounded: "No time is stated. It lies between the entries around it.",
  user: "Set by a correction.",
};

function tag(kind, words) {
  return el(`span.tag.${kind}`, {}, words);
}

/** The day stands apart, so that it can fade where the row above has the same one. */
function whenCell(when) {
  const [, day, clock] = /^(\d{1,2} \p{L}{3} \d{4})( \d\d:\d\d.*)$/u.exec(when) ?? [];
  return { day, node: el("span.when", {}, day ? [el("span.day", {}, day), clock] : when || el("span.hint", {}, "no date")) };
}

/** '"It failed" (3 May, log.txt)' needs no more than "3 May (log.txt)" below the row "It failed". */
function withoutText(reason, text, several) {
  const [first, ...rest] = reason.split(`"${text}" (`);
  return first + rest.map((part) => (several ? part.replace(/^([^)]*), /, "$1 (") : part.replace(")", ""))).join("");
}

/** `conflicts` are the reasons for which its date is disputed. `several`: the case has several sources. */
function entryRow(entry, conflicts, several, onclick) {
  const { mentions } = entry;
  const when = whenCell(entry.when);
  const bar = el("span.bar", { "aria-hidden": true });
  const facts = el(
    several ? "span.facts" : "span.facts.inline",
    {},
    entry.disputed && tag("doubt", "disputed"),
    entry.status !== "happened" && tag("status", STATUS_WORDS[entry.status]),
    entry.hidden ? tag("status", "hidden") : entry.corrected.length > 0 && tag("corrected", "corrected"),
    mentions.length > 0 && el("span.cite", {}, cite(mentions[0], several), mentions.length > 1 && ` and ${mentions.length - 1} more`),
  );
  const dispute = entry.disputed && conflicts.map((reason) => el("span.dispute", {}, withoutText(reason, entry.text, several)));
  const row = button("row", onclick, when.node, el("span.what", {}, el("span.text", {}, entry.text), " ", facts, dispute), bar);
  row.tabIndex = -1;
  setAttribute(row, "aria-expanded", false);
  const node = el("div.entry", { role: "listitem", "data-status": entry.status, "data-dated-by": entry.dated_by }, row);
  for (const flag of ["key", "disputed", "guessed"]) node.classList.toggle(`is-${flag}`, entry[flag]);
  const words = searchable([entry.when, entry.text, ...mentions.map((quote) => quote.text)].join(" "));
  return { node, row, bar, day: when.day, words };
}

function sentence(words) {
  return words[0].toUpperCase() + words.slice(1) + (/[.!?]$/.test(words) ? "" : ".");
}

/** `editor`, on the web page, adds the controls that correct the entry. */
function entryDetails(entry, onQuote, editor) {
  const why = sentence(entry.why || (DATED_BY[entry.dated_by] ?? "Nothing in the text gives it a date."));
  const mentions = entry.mentions.map((quote) =>
    el(
      "li",
      {},
      button("quote", () => onQuote(quote), el("q", {}, quote.text), el("span.cite", {}, cite(quote))),
      entry.mentions.length > 1 && editor?.mentionTools(entry, quote),
    ),
  );
  return el(
    "div.details",
    {},
    el("h3", {}, entry.dated_by ? "Why this date" : "Date"),
    el("p.why", {}, why, entry.guessed && el("span.hint", {}, " Its place in the list is a guess.")),
    el("h3", {}, entry.mentions.length > 1 ? `Told ${entry.mentions.length} times` : "Source"),
    el("ul.mentions", {}, mentions),
    editor?.entryTools(entry),
  );
}
