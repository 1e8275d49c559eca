// Draws the one result that a report holds.

const VIEWS = {
  timeline: () => timelineView(DATA.text, DATA.timeline),
  choice: () => choiceView(DATA.documents, DATA.choice),
  answers: () =>
    answersView(DATA.answers.map(({ text, answer }) => ({ text: DATA.texts[text], answer }))),
};

document.getElementById("title").textContent = DATA.title;
document.getElementById("stage").append(VIEWS[DATA.kind]());
