// Messages are written for the command line and Python. Here they speak of what is on the page.

const ON_THE_PAGE = typeof DATA.max_bytes === "number"; // a report has no settings to point to
const REWORDINGS = [
  [/ unless --day-first says which/, ON_THE_PAGE ? ". To settle it, set “03/04 means” under Documents" : ""],
  [/, or needs --encoding/, ". Save it as UTF-8 and open it again"],
  [/: --corrections applies them/, ", so it was not read as a document"],
  [/, which `predict` reads/, ""],
  [/^the question that starts .* tokens, .*/s, "That question is too long. Shorten it."],
  [/^the question and its .* tokens, .*/s, "The question and its options are too long. Shorten them."],
  [/ at offset \d+/, ""],
  [/; set (CLOSEREAD_\w+) to raise it/, ". The setting $1 on the server raises it"],
];

function plainly(message) {
  return REWORDINGS.reduce((text, [pattern, words]) => text.replace(pattern, words), message);
}
