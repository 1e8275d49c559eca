// The case that the server holds, and the view of it, kept in step with the work.

const PASTED = "Pasted text";

let shown = null; // {id, inputs, documents, failures, corrections, outcomes, view}
let showingSetup = true;

function isStale() {
  return shown !== null && INPUTS.some((key) => shown.inputs[key] !== work[key]);
}

function hasDocuments() {
  return work.files.length > 0 || work.text.trim() !== "";
}

async function readCase({ files, text, date, dayFirst }, corrections) {
  const documents = [...files, ...(text.trim() ? [{ name: PASTED, text }] : [])];
  const content = { documents, date: date || null, day_first: JSON.parse(dayFirst), corrections, replaces: shown?.id };
  return (await request("POST", "v1/cases", content)).json();
}

/** Posts to a route of the case. One that the server has forgotten is read again first. */
async function onCase(route, content) {
  const post = () => request("POST", `v1/cases/${shown.id}/${route}`, { corrections: work.corrections, ...content });
  try {
    return await post();
  } catch (error) {
    if (error.status !== 404) throw error;
  }
  byId("progress-text").textContent = "Reading the documents again…";
  shown.id = (await readCase(shown.inputs)).id;
  store("case", isStale() ? null : shown.id);
  return post();
}

function build() {
  return task("Reading the documents…", async () => {
    const inputs = valuesOf(INPUTS);
    await showCase(await readCase(inputs, work.corrections), inputs);
  });
}

/** After a reload the server may still hold the case, which spares reading it again. */
function resume(id) {
  return task("Picking up where you left off…", async () => {
    const inputs = valuesOf(INPUTS);
    let held;
    try {
      const documents = await (await request("GET", `v1/cases/${id}`)).json();
      const review = await (await request("POST", `v1/cases/${id}/timeline`, { corrections: work.corrections })).json();
      held = { ...documents, ...review };
    } catch (error) {
      if (error.status !== 404) throw error;
      held = await readCase(inputs, work.corrections);
    }
    await showCase(held, inputs);
  });
}

async function showCase({ id, documents, failures, ...review }, inputs) {
  const texts = documents.map(({ source, text }) => [source, text]);
  stopPicking();
  shown = { id, inputs, documents, failures, view: new CaseView(texts, { answers: true, editor }) };
  shown.view.sources.tools.append(addButton);
  showingSetup = false;
  fill(byId("result"), shown.view.node);
  change({ built: true });
  showReview(review);
  if (document.activeElement === document.body || byId("setup").contains(document.activeElement)) shown.view.chronology.focus();
  await askAgain({ all: true });
}

/** Shows the chronology under the work's corrections. Returns the entries whose time changed. */
function showReview({ timeline, outcomes }) {
  Object.assign(shown, { outcomes, corrections: work.corrections, warnings: timeline.warnings });
  const warnings = [...shown.failures.map(({ detail }) => detail), ...shown.documents.flatMap((each) => each.warnings)];
  // A correction that was not applied has a banner of its own.
  const own = timeline.warnings.filter((warning) => !outcomes.some((outcome) => outcome.problem && outcome.warning === warning));
  return shown.view.chronology.update({ ...timeline, warnings: [...warnings, ...own] });
}

/** Brings the view into step after the work has changed under it. */
async function catchUp() {
  if (shown && (!work.built || !hasDocuments())) closeCase();
  if (!work.built || !hasDocuments()) return;
  if (!shown || (isStale() && !showingSetup)) {
    const inputs = valuesOf(INPUTS);
    return showCase(await readCase(inputs, work.corrections), inputs);
  }
  if (shown.corrections !== work.corrections) showReview(await (await onCase("timeline")).json());
  await askAgain();
}

function closeCase() {
  if (shown) request("DELETE", `v1/cases/${shown.id}`).catch(() => {}); // it expires anyway
  stopPicking();
  [shown, showingSetup] = [null, true];
  fill(byId("result"));
  render();
}
