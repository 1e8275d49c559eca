// Making and removing corrections, their list, and their file.

const spanOf = ({ source, start, end }) => ({ source, start, end });

/** `at` and `other` are quotes. `onDone` runs before the view is redrawn. */
function correct({ at, other, ...rest }, { onDone, onError } = {}) {
  const content = { ...rest, at: spanOf(at), other: other && spanOf(other) };
  const apply = async () => {
    const { corrections, ...review } = await (await onCase("correct", content)).json();
    const made = review.outcomes.at(-1);
    onDone?.();
    step(made.description, { corrections });
    const others = showReview(review).filter(({ id }) => !made.entries.includes(id)).length;
    const { chronology } = shown.view;
    if (rest.kind === "add" || rest.kind === "split") chronology.select(made.entries[0]);
    chronology.focus();
    sayDone(`${made.description}.${others ? ` This changed the time of ${counted(others, "other entry", "other entries")}.` : ""}`);
    await askAgain();
  };
  return task("Correcting…", apply, onError);
}

function removeCorrection(correction, description) {
  return task("Correcting…", async () => {
    const rest = work.corrections.corrections.filter((each) => each !== correction);
    step(`Remove the correction: ${description}`, { corrections: { ...work.corrections, corrections: rest } });
    await catchUp();
    sayDone("Removed the correction.");
    if (byId("corrections").open) byId("load-corrections").focus();
  });
}

/** The rows of the corrections whose outcome passes `wanted`. */
function correctionRows(wanted = () => true) {
  const known = shown?.corrections === work.corrections;
  return work.corrections.corrections.map((correction, i) => {
    const outcome = known ? shown.outcomes[i] : { description: `${correction?.kind}: “${correction?.at?.words}”`, entries: [] };
    const remove = button("quiet", () => removeCorrection(correction, outcome.description), "Remove");
    setAttribute(remove, "aria-label", `Remove the correction: ${outcome.description}`);
    const problem = outcome.problem && el("span.problem", {}, `Not applied: ${outcome.problem}.`);
    return wanted(outcome) && el("li", {}, el("span", {}, outcome.description, problem), remove);
  });
}

function renderCorrections() {
  const count = work.corrections.corrections.length;
  const unapplied = (shown?.outcomes ?? []).filter(({ problem }) => problem).length;
  fill(byId("show-corrections"), "Corrections", count > 0 && el("span.count", {}, String(count)));
  byId("show-corrections").classList.toggle("unsaved", isUnsaved());
  byId("show-corrections").title = isUnsaved() ? "Not saved to a file yet" : "";
  byId("unapplied").hidden = !unapplied || showingSetup;
  byId("unapplied-text").textContent = `${counted(unapplied, "correction")} could not be applied.`;
  byId("save-corrections").disabled = !count;
  if (!byId("corrections").open) return;
  byId("corrections-state").textContent = count
    ? `${counted(count, "correction")}, ${isUnsaved() ? "not saved yet" : "saved"}. Open the file with these documents to take up the work again. It quotes the corrected words.`
    : "None yet. Select an entry to correct it, or select words in a document to add one.";
  fill(byId("correction-list"), correctionRows((outcome) => outcome.problem), correctionRows((outcome) => !outcome.problem));
}

async function isCorrectionsFile(file) {
  return /\.json$/i.test(file.name) && (await file.text()).includes(JSON.stringify(DATA.no_corrections.format));
}

/** Adds a file's corrections to those already made. The server checks them first. */
async function takeCorrections(file) {
  const opened = await (await request("POST", "v1/corrections", { name: file.name, content: await base64(file) })).json();
  const theirs = new Set(opened.corrections.map((each) => JSON.stringify(each)));
  const mine = work.corrections.corrections.filter((each) => !theirs.has(JSON.stringify(each)));
  const corrections = { ...opened, corrections: [...opened.corrections, ...mine] };
  step(`Open ${file.name}`, { corrections, saved: JSON.stringify(opened) });
  await catchUp();
  sayDone(`Opened ${counted(opened.corrections.length, "correction")}.`);
}

byId("show-corrections").onclick = byId("show-unapplied").onclick = () => {
  byId("corrections").showModal();
  showError("");
  renderCorrections();
};
byId("save-corrections").onclick = () => {
  download(`${fileStem()} corrections.json`, `${JSON.stringify(work.corrections, null, 2)}\n`);
  change({ saved: JSON.stringify(work.corrections) });
};
byId("load-corrections").onclick = () => byId("corrections-file").click();
byId("corrections-file").onchange = ({ target }) => {
  const [file] = target.files;
  target.value = "";
  if (file) task("Opening the corrections…", () => takeCorrections(file));
};
