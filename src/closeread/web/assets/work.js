// All that the user has given or typed, its history for undo, and its copy for after a reload.

const BLANK_WORK = {
  title: "",
  files: [], // {name, content} in Base64, or an example's {name, text}
  text: "",
  date: "",
  dayFirst: "null",
  question: "",
  options: "",
  asked: [], // {question, options, meant}, the newest first
  corrections: DATA.no_corrections, // as in the file
  saved: JSON.stringify(DATA.no_corrections), // the corrections as last saved or opened
  drafts: {}, // what is typed in an entry's forms and not yet applied
  example: null, // the title of the example that is open
  built: false,
};
const INPUTS = ["files", "text", "date", "dayFirst"]; // what a chronology is built from

const work = { ...BLANK_WORK };
const steps = { undo: [], redo: [] }; // each {label, values}
const unstored = new Set(); // the keys that the browser had no room for

/** Values are replaced, never changed in place, so that `===` tells what is new. */
function change(values) {
  Object.assign(work, values);
  for (const [key, value] of Object.entries(values)) store(key, value);
  if (values.files) store("file count", values.files.length);
  render();
}

/** A change that can be undone. */
function step(label, values) {
  steps.undo.push({ label, values: valuesOf(Object.keys(values)) });
  steps.redo = [];
  byId("done").hidden = true; // its Undo was for the step before
  change(values);
}

/** Returns the label of the step that was taken back, or made again. */
function travel(from, to) {
  const last = steps[from].pop();
  if (!last) return null;
  steps[to].push({ label: last.label, values: valuesOf(Object.keys(last.values)) });
  change(last.values);
  return last.label;
}

function valuesOf(keys) {
  return Object.fromEntries(keys.map((key) => [key, work[key]]));
}

function isUnsaved() {
  return work.corrections.corrections.length > 0 && JSON.stringify(work.corrections) !== work.saved;
}

/** Session storage belongs to this tab, and goes with it. */
function store(key, value) {
  try {
    sessionStorage.removeItem(key);
    unstored.delete(key);
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    unstored.add(key);
    // The files are on the user's disk as well, so they give way to what was typed.
    if (key !== "files" && !unstored.has("files") && stored("files")?.length) {
      sessionStorage.removeItem("files");
      unstored.add("files");
      store(key, value);
    }
  }
}

function stored(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null; // storage is switched off
  }
}

function restoreWork() {
  for (const key of Object.keys(work)) work[key] = stored(key) ?? work[key];
}

addEventListener("beforeunload", (leaving) => {
  if (isUnsaved() || unstored.size) leaving.preventDefault();
});
