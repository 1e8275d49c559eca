// The box that takes any question, and the answers that stay below it.

const MOST_QUESTIONS = 100; // in one request

const answers = new WeakMap(); // by the item of `work.asked`

const questionField = el("input", { id: "question", "aria-label": "Question", placeholder: "Ask any question", oninput: () => change({ question: questionField.value }) });
const optionsField = el("textarea", { id: "options", rows: 3, oninput: () => change({ options: optionsField.value }) });
const optionsLabel = el("div.fields", { hidden: "" }, el("label", {}, "Options to choose from, one a line. In the question, ___ marks a blank.", optionsField));
const optionsToggle = button("plain", () => showOptions(optionsLabel.hidden, optionsField), "Options");
const suggestions = el("div.chips");
const askForm = el(
  "form.ask",
  {
    autocomplete: "off",
    onsubmit: (submit) => {
      submit.preventDefault();
      ask(work.question, optionsLabel.hidden ? "" : work.options);
    },
  },
  questionField, optionsToggle, el("button.primary", {}, "Ask"), optionsLabel, suggestions,
);

function showOptions(open, field) {
  optionsLabel.hidden = !open;
  setAttribute(optionsToggle, "aria-expanded", open);
  if (open) field?.focus();
}

function ask(typedQuestion, typedOptions = "") {
  const [question, options] = [typedQuestion.trim(), typedOptions.split("\n").map((line) => line.trim()).filter(Boolean)];
  const missing = (field, message) => {
    showError(message);
    field.focus();
  };
  if (!question) return missing(questionField, "Type a question first.");
  if (options.length === 1) return missing(optionsField, "Give at least two options, one a line, or none.");
  return task(options.length ? "Weighing the options…" : "Answering…", async () => {
    const isSame = (older) => older.question === question && String(older.options) === String(options);
    const asked = { question, options, meant: work.asked.find(isSame)?.meant ?? [] };
    await answer([asked]);
    // A choice between entries that was made for an earlier question holds for this one too.
    const rivals = (answers.get(asked).taken ?? []).flatMap((taken) => taken.rivals.map(({ id }) => id));
    const chosen = work.asked.flatMap(({ meant }) => meant).find((id) => rivals.includes(id));
    if (chosen && !asked.meant.length) await answer([Object.assign(asked, { meant: [chosen] })]);
    change({ asked: [asked, ...work.asked.filter((older) => !isSame(older))] });
    if (work.question === typedQuestion) change({ question: "" });
    if (options.length && work.options === typedOptions) change({ options: "" });
    if (!work.options) showOptions(false);
    showAnswers();
    shown.view.answers.showFirst();
    announce(`Answer: ${shown.view.answers.cards[0].said}`);
  });
}

async function answer(list) {
  const text = Object.fromEntries(shown.documents.map(({ source, text }) => [source, text]));
  for (const asked of list.filter(({ options }) => options.length)) {
    const { question, options } = asked;
    answers.set(asked, await (await request("POST", "v1/choose", { text, question, options })).json());
  }
  const open = list.filter(({ options }) => !options.length);
  while (open.length) {
    const some = open.splice(0, MOST_QUESTIONS);
    const questions = some.map(({ question, meant }) => ({ question, entry: meant.filter((id) => shown.view.chronology.entry(id)) }));
    const replies = await (await onCase("ask", { questions })).json();
    some.forEach((asked, i) => answers.set(asked, replies[i]));
  }
}

/** Choices and facts rest on the text alone, so only new documents can change them. */
async function askAgain({ all = false } = {}) {
  const due = work.asked.filter((asked) => all || !answers.has(asked) || !(asked.options.length || answers.get(asked).kind === "fact"));
  for (const asked of due) answers.delete(asked); // rather none than an old one, should this fail
  try {
    await answer(due);
  } finally {
    showAnswers();
  }
}

function showAnswers() {
  shown.view.answers.update(work.asked.filter((asked) => answers.has(asked)).map((asked) => ({ asked, result: answers.get(asked) })));
}

function onMeant(asked, id, fitting) {
  return task("Answering…", async () => {
    const again = { ...asked, meant: [id, ...asked.meant.filter((older) => !fitting.includes(older))].filter(Boolean) };
    await answer([again]);
    change({ asked: work.asked.map((each) => (each === asked ? again : each)) });
    showAnswers();
    announce(`Answer: ${shown.view.answers.cards[work.asked.indexOf(again)]?.said}`);
  });
}

function onDismiss(asked) {
  step("Remove a question", { asked: work.asked.filter((each) => each !== asked) });
  showAnswers();
  sayDone("Removed the question.");
}

function renderAsking() {
  setValue(questionField, work.question);
  setValue(optionsField, work.options);
  const example = openExample();
  const offered = example && !work.asked.length ? example.title : "";
  if (suggestions.dataset.example === offered) return;
  suggestions.dataset.example = offered;
  const chip = (question, options) =>
    button("chip", () => {
      questionField.focus();
      ask(question, options);
    }, question);
  fill(suggestions, offered && [example.questions.slice(0, 3).map((question) => chip(question)), chip(example.blank_question, example.options.join("\n"))]);
}
