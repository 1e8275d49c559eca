// The page's state: one document, and the latest result of each task on it.

const TASKS = {
  timeline: {
    action: "Build timeline",
    purpose: "Find the events in a text and put them in order.",
    run: buildTimeline,
  },
  ask: {
    action: "Ask",
    purpose: "Ask what happened before, during or after something, and get the exact words.",
    run: () => ask(byId("question").value),
  },
  choose: {
    action: "Choose",
    purpose: "Pick the option that the text supports best, and see the evidence.",
    run: choose,
  },
};
const PASTED = "Pasted text";
const tabs = [...byId("tabs").children];
const tabKeys = arrowKeys(byId("tabs"), tabs);

let task = "timeline";
let editing = true;
// The text is kept apart from its <textarea>, which would change a file's line ends and offsets.
let current = { name: PASTED, text: "", views: {}, answers: [], sample: null };

function refresh() {
  for (const tab of tabs) setAttribute(tab, "aria-selected", tab.dataset.task === task);
  for (const field of document.querySelectorAll("[data-for]")) {
    field.hidden = !field.dataset.for.split(" ").includes(task);
  }
  const view = editing ? null : current.views[task];
  if (byId("result").firstChild !== view) byId("result").replaceChildren(view ?? "");
  byId("result").hidden = !view;
  byId("editor").hidden = Boolean(view);
  byId("edit").hidden = !current.views[task];
  byId("edit").textContent = view ? "Edit text" : "Show result";
  byId("work").setAttribute("aria-labelledby", `tab-${task}`);
  byId("run").textContent = TASKS[task].action;
  byId("purpose").textContent = TASKS[task].purpose;
  byId("name").textContent = current.text ? current.name : "";
}

function setDocument({ name, text, sample = null, warnings = [] }) {
  cancel();
  showError("");
  // An example's date would misdate any other text.
  if (current.sample && byId("date").value === current.sample.date) byId("date").value = "";
  current = { name, text, sample, views: {}, answers: [] };
  editing = true;
  byId("length").textContent = counted(text.match(/\S+/g)?.length ?? 0, "word");
  byId("file-warnings").textContent = warnings.join(" ");
  byId("file-warnings").hidden = !warnings.length;
  byId("suggestions").replaceChildren(
    ...(sample?.questions ?? []).map((question) =>
      button("chip", () => ask((byId("question").value = question)), question),
    ),
  );
  refresh();
}

function useSample(sample) {
  setDocument({ name: sample.title, text: (byId("text").value = sample.text), sample });
  byId("date").value = sample.date;
  byId("question").value = sample.questions[0];
  byId("blank").value = sample.blank_question;
  byId("options").value = sample.options.join("\n");
  byId("run").focus(); // the example's own button is about to go
  TASKS[task].run();
}

function upload(file) {
  if (!file) return;
  send(`Opening ${file.name}…`, `v1/document?name=${encodeURIComponent(file.name)}`, file, (reply) => {
    byId("text").value = reply.text;
    setDocument(reply);
  });
}

function show(name, view) {
  current.views[name] = view;
  editing = false;
  refresh();
  byId("result").scrollIntoView({ block: "nearest" }); // on a phone it lies below the form
}

function exportButtons(kind, files) {
  const stem = current.name.replace(/\.\w{1,5}$/, "");
  const save = (extension) => {
    const href = URL.createObjectURL(new Blob([files[extension]], { type: "application/octet-stream" }));
    el("a", { href, download: `${stem} ${kind}.${extension}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  const buttons = Object.keys(files).map((name) => button("plain", () => save(name), name.toUpperCase()));
  return [el("span.hint", {}, "Export"), ...buttons];
}

const asJson = (result) => JSON.stringify(result, null, 2);

function temporalFields() {
  return { text: current.text, date: byId("date").value || null, day_first: JSON.parse(byId("day-first").value) };
}

function buildTimeline() {
  const request = { ...temporalFields(), title: current.name, exports: ["html", "csv"] };
  send("Finding and ordering the events…", "v1/timeline", request, ({ exports, ...timeline }) => {
    const actions = exportButtons("timeline", { ...exports, json: asJson(timeline) });
    show("timeline", timelineView(current.text, timeline, actions));
  });
}

function ask(question, anchorAt = null) {
  if (!question.trim()) return missing("question", "Type a question first.");
  const request = { ...temporalFields(), questions: [question], anchor_at: anchorAt };
  send("Reading…", "v1/ask", request, ([answer]) => {
    current.answers = [answer, ...current.answers.filter((older) => older.question !== answer.question)];
    const entries = current.answers.map((answer) => ({ text: current.text, answer }));
    const actions = exportButtons("answers", { json: asJson(current.answers) });
    show("ask", answersView(entries, actions, ({ answer }, span) => ask(answer.question, span.start)));
  });
}

function choose() {
  const question = byId("blank").value;
  const options = byId("options").value.split("\n").map((line) => line.trim()).filter(Boolean);
  if (!question.trim()) return missing("blank", "Type a question first.");
  if (options.length < 2) return missing("options", "Give at least two options, one a line.");
  const documents = [[current.name, current.text]];
  const request = { text: Object.fromEntries(documents), question, options };
  send("Weighing the options. The first time, this also loads the model…", "v1/choose", request, (choice) =>
    show("choose", choiceView(documents, choice, exportButtons("choice", { json: asJson(choice) }))),
  );
}

function missing(id, message) {
  showError(message);
  byId(id).focus();
}

for (const tab of tabs) {
  tab.onclick = () => {
    task = tab.dataset.task;
    editing = false;
    tabKeys.moveStop(tab);
    showError("");
    refresh();
  };
}
byId("samples").append(
  ...DATA.samples.map((sample) =>
    button(
      "sample",
      () => useSample(sample),
      el("b", {}, sample.title),
      el("span", {}, sample.text.split("\n\n")[1]),
    ),
  ),
);
byId("text").oninput = () => setDocument({ name: PASTED, text: byId("text").value });
byId("edit").onclick = () => {
  editing = !editing;
  refresh();
  if (editing) byId("text").focus();
};
byId("open").onclick = () => byId("file").click();
byId("file").onchange = () => {
  upload(byId("file").files[0]);
  byId("file").value = ""; // so that the same file can be opened again
};
byId("form").onsubmit = (submit) => {
  submit.preventDefault();
  if (current.text.trim()) TASKS[task].run();
  else missing("text", "Paste a text, open a file or pick an example first.");
};
document.onkeydown = (press) => {
  if (press.key === "Enter" && (press.ctrlKey || press.metaKey)) byId("form").requestSubmit();
};
document.ondragover = (drag) => {
  if (drag.dataTransfer.types.includes("Files")) drag.preventDefault();
};
document.ondrop = (drop) => {
  const { files } = drop.dataTransfer;
  if (!files.length) return;
  drop.preventDefault();
  if (files.length > 1) showError("Drop one file at a time.");
  else upload(files[0]);
};
refresh();
