// Gathering the documents: files, a pasted text, or an example.

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.lastIndexOf(",") + 1).replace(/^data:$/, ""));
    reader.onerror = () => reject(new Refusal(0, `${file.name} can't be read.`));
    reader.readAsDataURL(file);
  });
}

/** A dropped folder's files as [name, file], named by their paths within it. */
async function filesIn(entry, within = null) {
  if (entry.isFile) return [[(within ?? "") + entry.name, await new Promise((...done) => entry.file(...done))]];
  const [reader, children] = [entry.createReader(), []];
  for (let some; (some = await new Promise((...done) => reader.readEntries(...done))).length; ) children.push(...some);
  const visible = children.filter(({ name }) => !/^(\.|~\$|(thumbs\.db|desktop\.ini|__macosx)$)/i.test(name));
  const path = within === null ? "" : `${within}${entry.name}/`;
  return (await Promise.all(visible.map((child) => filesIn(child, path)))).flat();
}

/** `named` is a promise of a list of [name, file]. A file takes the place of one of its name. */
function openFiles(named) {
  task("Reading the documents…", async () => {
    const [opened, corrections] = [new Map(), []];
    for (const [name, file] of await named) {
      if ((file.size * 4) / 3 > DATA.max_bytes) throw new Refusal(413, tooLarge(`${name} is`));
      if (await isCorrectionsFile(file)) corrections.push(file);
      else opened.set(opened.has(name) ? `${opened.size + 1} ${name}` : name, await base64(file));
    }
    if (opened.size) {
      leaveExample();
      const kept = work.files.filter(({ name }) => !opened.has(name));
      const files = [...kept, ...Array.from(opened, ([name, content]) => ({ name, content }))];
      files.sort((a, b) => (a.name < b.name ? -1 : 1)); // as a folder is read
      step(`Open ${counted(opened.size, "file")}`, { files });
    }
    for (const file of corrections) await takeCorrections(file);
    if (!opened.size) return;
    const inputs = valuesOf(INPUTS);
    await showCase(await readCase(inputs, work.corrections), inputs);
  });
}

/** An example's documents and date have no place in the user's own case. */
function leaveExample() {
  if (!work.example) return;
  const example = openExample();
  const own = {
    title: work.title === example.title ? "" : work.title,
    date: work.date === example.date ? "" : work.date,
    question: work.question,
    options: work.options,
  };
  step("Close the example", { ...BLANK_WORK, ...own });
  closeCase();
}

function openExample() {
  return DATA.examples.find(({ title }) => title === work.example);
}

/** Asks first, if there is anything of the user's own to lose. */
async function replaceWork(label, values) {
  const offered = openExample() ? [...openExample().questions, openExample().blank_question] : [];
  const questions = new Set([work.question.trim(), ...work.asked.map(({ question }) => question)].filter((each) => each && !offered.includes(each)));
  const own = [
    !work.example && work.files.length > 0 && counted(work.files.length, "file"),
    work.text.trim() && "the pasted text",
    questions.size > 0 && counted(questions.size, "question"),
    work.options.trim() && work.options !== openExample()?.options.join("\n") && "the options",
    isUnsaved() && counted(work.corrections.corrections.length, "unsaved correction"),
  ].filter(Boolean);
  if (own.length) {
    const dialog = byId("replace");
    byId("replace-text").textContent = `This puts away ${new Intl.ListFormat("en-GB").format(own)}. Undo brings all of it back, until you reload or close this tab.`;
    dialog.returnValue = "";
    dialog.showModal();
    await new Promise((resolve) => (dialog.onclose = resolve));
    if (dialog.returnValue !== "replace") return false;
  }
  cancel();
  await tasks;
  showError("");
  step(label, { ...BLANK_WORK, ...values });
  closeCase();
  if (own.length) sayDone(`${label}.`);
  return true;
}

async function useExample({ title, files, date }) {
  if (await replaceWork("Open an example", { title, files, date, example: title, built: true })) build();
}

function removeFile(file) {
  step(`Remove ${file.name}`, { files: work.files.filter((each) => each !== file) });
  sayDone(`Removed ${file.name}.`);
  byId("open").focus();
}

function fileRow(file) {
  const fresh = shown?.inputs.files.includes(file);
  const failure = fresh && shown.failures.find(({ name }) => name === file.name);
  const size = fileSize(file.text?.length ?? (file.content.length * 3) / 4);
  const remove = button("quiet", () => removeFile(file), "Remove");
  setAttribute(remove, "aria-label", `Remove ${file.name}`);
  return el("li", {}, el("b", {}, file.name), el(failure ? "span.hint.failed" : "span.hint", {}, failure ? plainly(failure.detail) : size), remove);
}

fill(
  byId("examples"),
  DATA.examples.map((example) => button("tile", () => useExample(example), el("b", {}, example.title), el("span", {}, example.about))),
);
byId("open").onclick = () => byId("file").click();
byId("file").onchange = ({ target }) => {
  openFiles(Array.from(target.files, (file) => [file.name, file]));
  target.value = ""; // so that the same file can be opened again
};
byId("start-over").onclick = async () => (await replaceWork("Start a new case", {})) && byId("open").focus();
document.ondragover = (drag) => {
  if (!drag.dataTransfer.types.includes("Files")) return;
  drag.preventDefault();
  document.body.classList.add("dragging");
};
document.ondragleave = () => document.body.classList.remove("dragging");
document.ondrop = (drop) => {
  document.body.classList.remove("dragging");
  const items = [...drop.dataTransfer.items].filter(({ kind }) => kind === "file");
  if (!items.length) return;
  drop.preventDefault();
  const found = items.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : [[file.name, file]];
  });
  openFiles(Promise.all(found).then((lists) => lists.flat()));
};
