// Draws the one result that a report holds.

const VIEWS = {
  timeline: () => timelineView(DATA.documents[0][1], DATA.timeline),
  choice: () => choiceView(DATA.documents, DATA.choice),
  answers: () =>
    answersView(DATA.answers.map(({ documents, answer }) => ({ text: DATA.cases[documents][0][1], answer }))),
};

document.getElementById("title").textContent = DATA.title;
document.getElementById("stage").append(VIEWS[DATA.kind]());
