// Draws the page's frame from the work, and starts it.

const editor = { pick, entryTools, mentionTools, askForm, onMeant, onDismiss, isShown: (warning) => shown.warnings.includes(warning) };
const FIELDS = { title: "title", text: "text", date: "date", dayFirst: "day-first" };
const DONE_SECONDS = 8;

let doneTimer;
let listedFiles = null;

function sayDone(message) {
  announce((byId("done-text").textContent = message));
  byId("done").hidden = false;
  clearTimeout(doneTimer);
  doneTimer = setTimeout(() => (byId("done").hidden = !byId("done").contains(document.activeElement)), DONE_SECONDS * 1000);
}

function setValue(field, value) {
  if (field.value !== value) field.value = value;
}

function render() {
  const [stale, setup] = [isStale(), showingSetup || !shown];
  for (const [key, id] of Object.entries(FIELDS)) setValue(byId(id), work[key]);
  document.title = work.title.trim() ? `${work.title.trim()} · closeread` : "closeread";
  byId("setup").hidden = !setup;
  byId("result").hidden = setup;
  byId("result").classList.toggle("stale", stale);
  byId("stale").hidden = !stale;
  byId("build").textContent = shown && !stale ? "Back to the chronology" : "Build chronology";
  byId("start-over").hidden = !hasDocuments() && !work.corrections.corrections.length;
  byId("show-export").disabled = !shown || stale;
  byId("show-documents").disabled = !shown;
  setAttribute(byId("show-documents"), "aria-expanded", shown && setup);
  fill(byId("show-documents"), "Documents", shown && el("span.count", {}, String(shown.documents.length)));
  for (const [name, words] of [["undo", "Undo"], ["redo", "Redo"]]) {
    // Not `disabled`, which would drop the focus after the last step.
    setAttribute(byId(name), "aria-disabled", !steps[name].length);
    byId(name).title = [words, steps[name].at(-1)?.label].filter(Boolean).join(": ");
  }
  if (listedFiles?.[0] !== work.files || listedFiles[1] !== shown) fill(byId("files"), work.files.map(fileRow));
  listedFiles = [work.files, shown];
  store("case", shown && !stale ? shown.id : null);
  renderCorrections();
  renderAsking();
}

function go(from, to) {
  return task("Updating…", async () => {
    const example = work.example;
    const label = travel(from, to);
    if (label === null) return;
    if (byId("done").contains(document.activeElement)) byId(from).focus();
    byId("done").hidden = true;
    if (work.example !== example) closeCase();
    await catchUp();
    announce(`${from === "undo" ? "Undone" : "Redone"}: ${label}.`);
  });
}

function showSetup(open) {
  showingSetup = open;
  render();
  if (open) byId("open").focus();
  else shown.view.chronology.focus();
}

for (const [key, id] of Object.entries(FIELDS)) {
  byId(id).oninput = ({ target: { value } }) => {
    if (key === "text") leaveExample();
    change({ [key]: value });
  };
}
byId("build-form").onsubmit = (submit) => {
  submit.preventDefault();
  if (shown && !isStale()) return showSetup(false);
  if (hasDocuments()) return build();
  showError("Open files, paste a text or pick an example first.");
  byId("text").focus();
};
byId("rebuild").onclick = () => byId("build-form").requestSubmit();
byId("put-back").onclick = () => {
  step("Take the changes back", shown.inputs);
  showSetup(false);
};
byId("show-documents").onclick = () => showSetup(!showingSetup);
byId("undo").onclick = byId("done-undo").onclick = () => go("undo", "redo");
byId("redo").onclick = () => go("redo", "undo");
document.onkeydown = (press) => {
  if ((!press.ctrlKey && !press.metaKey) || press.defaultPrevented) return;
  if (press.key === "Enter") press.target.closest("form")?.requestSubmit();
  if (press.key.toLowerCase() !== "z" || press.target.matches("input, textarea")) return;
  press.preventDefault();
  byId(press.shiftKey ? "redo" : "undo").click();
};

restoreWork();
showOptions(work.options !== "");
const lastCase = stored("case");
render();
if (stored("file count") > work.files.length) showError("The files were too large for this tab to keep. Open them again: all that you typed is still here.");
else if (work.built && hasDocuments()) lastCase ? resume(lastCase) : build();
