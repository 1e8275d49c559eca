// Exports, which hold what the filters show.

const FORMATS = {
  docx: ["Word", "A table to send as it is"],
  xlsx: ["Excel", "A sheet to sort and filter"],
  md: ["Markdown", "For a wiki or a post-mortem"],
  csv: ["CSV", "For any spreadsheet"],
  html: ["HTML", "This view, with the documents in full"],
  json: ["JSON", "For programs"],
};

/** The name of the case's file, if it has only one. */
function onlyFile() {
  const [{ source } = {}, ...others] = shown?.documents ?? [];
  return others.length || source === PASTED ? undefined : source;
}

function titleOf() {
  return work.title.trim() || (onlyFile() ? `Chronology: ${onlyFile()}` : "Chronology");
}

function fileStem() {
  return work.title.trim() || (onlyFile() ? `${onlyFile().replace(/\.\w{1,5}$/, "")} chronology` : "chronology");
}

/** "Key entries: 12 of 40, from 3 documents.", as the command line puts it. */
function scope() {
  const { filters, items, shown: listed } = shown.view.chronology;
  const total = items.filter(({ entry }) => !entry.hidden || filters.group.value === "hidden").length;
  const counts = `${listed.length.toLocaleString("en")} of ${total.toLocaleString("en")}`;
  return `${filters.describe()}: ${counts}, from ${counted(shown.documents.length, "document")}.`;
}

function exportAs(format) {
  return task("Exporting…", async () => {
    await catchUp();
    const entries = shown.view.chronology.shown.map(({ entry }) => entry.id);
    const response = await onCase("export", { format, title: titleOf(), note: scope(), entries });
    download(`${fileStem()}.${format}`, await response.blob());
    byId("export").close();
    announce(`Exported as ${FORMATS[format][0]}.`);
  });
}

fill(
  byId("formats"),
  Object.entries(FORMATS).map(([format, [name, about]]) => button("tile", () => exportAs(format), el("b", {}, name), el("span", {}, about))),
);
byId("show-export").onclick = () => {
  fill(byId("export-scope"), "The file holds what the list shows now, and says so. ", el("b", {}, scope()));
  byId("export-answers").hidden = !work.asked.length;
  byId("export").showModal();
  showError("");
};
byId("export-answers").onclick = () => {
  download(`${fileStem()} answers.json`, JSON.stringify(work.asked.map((asked) => answers.get(asked)), null, 2));
};
