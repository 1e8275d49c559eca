// The controls that correct an entry.

let picking = null; // {from, onPick}, while the user looks for a second entry

function startPicking(from, prompt, onPick) {
  picking = { from, onPick };
  announce((byId("picking-text").textContent = prompt));
  byId("picking").hidden = false;
  byId("done").hidden = true;
  document.body.classList.add("picking");
  shown.view.chronology.focus();
}

function stopPicking() {
  picking = null;
  byId("picking").hidden = true;
  document.body.classList.remove("picking");
}

/** Whether the click on `entry` was taken as the second entry. */
function pick(entry) {
  if (!picking) return false;
  const { from, onPick } = picking;
  stopPicking();
  if (entry.id !== from.id) onPick(entry.mentions[0]);
  return true;
}

/** A form whose typing outlives it, until it is applied or cancelled. `fields` is [name, label, node]. */
function draftForm(key, fields, toCorrection, onClose) {
  const values = () => Object.fromEntries(fields.map(([name, , field]) => [name, field.value.trim()]));
  const forget = () => change({ drafts: { ...work.drafts, [key]: undefined } });
  const error = el("p.error.wide", { role: "alert", hidden: "" });
  const onError = (message) => {
    if (!error.isConnected) return showError(message);
    Object.assign(error, { hidden: false, textContent: sentence(plainly(message)) });
    reveal(form);
  };
  const leave = () => {
    forget();
    onClose();
  };
  const form = el(
    "form.fields",
    {
      autocomplete: "off",
      oninput: () => change({ drafts: { ...work.drafts, [key]: values() } }),
      onsubmit: (submit) => {
        submit.preventDefault();
        correct(toCorrection(values()), { onDone: forget, onError });
      },
      onkeydown: (press) => {
        if (press.key === "Escape") onClose();
        else if (press.key === "Enter" && press.target.tagName === "TEXTAREA" && !press.isComposing) form.requestSubmit();
        else return;
        press.preventDefault();
      },
    },
    fields.map(([, label, field]) => el("label", {}, label, field)),
    error,
    el("div.buttons", {}, el("button.primary", {}, "Apply"), button("plain", leave, "Cancel")),
  );
  for (const [name, , field] of fields) field.value = work.drafts[key]?.[name] ?? field.value;
  return form;
}

/** Bounds as a person would type them, if they are one second, minute, day, month or year. */
function typed(bounds) {
  const [first, last] = [bounds?.earliest, bounds?.latest].map((iso) => iso && secondsOf(iso));
  if (first == null || last == null) return "";
  const [{ year, month, day, clock }, next] = [partsOf(first), partsOf(last + 1)];
  const zone = (ISO_TIME.exec(bounds.earliest)[7] ?? "").replace(/^(Z|\+00:00)$/, "UTC");
  if (last - first < MINUTE) return `${dayName(first)} ${clock.slice(0, last > first ? 5 : 8)} ${zone}`.trim();
  if (clock !== "00:00:00" || next.clock !== clock) return "";
  if (last - first < DAY) return dayName(first);
  if (day !== "1" || next.day !== "1") return "";
  return last - first < 31 * DAY ? `${month} ${year}` : month === "Jan" && next.month === "Jan" && next.year - year === 1 ? year : "";
}

function dateForm(entry, onClose) {
  const field = (value, more) => Object.assign(el("input", { placeholder: "14 Mar 2024 09:20, or May 2019", ...more }), { value });
  const fields = [
    ["begins", "When", field(typed(entry.begins), { required: "" })],
    ["ends", "Until, if it lasted", field(entry.lasts ? typed(entry.ends) : "", { placeholder: null })],
  ];
  const toCorrection = ({ begins, ends }) => ({ kind: "date", at: entry.mentions[0], begins, ends: ends || null });
  return draftForm(`date ${entry.id}`, fields, toCorrection, onClose);
}

function wordingForm(entry, onClose) {
  const fields = [["text", "Wording", Object.assign(el("textarea", { required: "" }), { value: entry.text })]];
  return draftForm(`reword ${entry.id}`, fields, ({ text }) => ({ kind: "reword", at: entry.mentions[0], text }), onClose);
}

function entryTools(entry) {
  const [at] = entry.mentions;
  const holder = el("div", { hidden: "" });
  const opener = (words, makeForm) => {
    const close = () => {
      holder.hidden = true;
      chip.focus();
    };
    const open = () => {
      fill(holder, makeForm(entry, close)).hidden = false;
      const field = holder.querySelector("input, textarea");
      field.focus({ preventScroll: true });
      field.select();
      reveal(holder);
    };
    const chip = button("chip", open, words);
    return chip;
  };
  const act = (words, kind) => button("chip", () => correct({ kind, at }), words);
  const second = (words, prompt, toCorrection) =>
    button("chip", () => startPicking(entry, prompt, (other) => correct(toCorrection(other))), words);
  const tools = [
    opener("Set date", dateForm),
    entry.dated_by && entry.dated_by !== "bounded" && act("Clear date", "clear_date"),
    opener("Reword", wordingForm),
    entry.key ? act("Not key", "not_key") : act("Mark as key", "key"),
    !entry.hidden && act("Hide", "hide"),
    second("Merge with…", "Select the entry that tells the same thing.", (other) => ({ kind: "merge", at, other })),
    second("Put before…", "Select the entry that came after this one.", (other) => ({ kind: "before", at, other })),
    second("Put after…", "Select the entry that came before this one.", (other) => ({ kind: "before", at: other, other: at })),
  ];
  const made = el("ol.correction-list", {}, correctionRows(({ entries }) => entries.includes(entry.id)));
  return el("div.entry-tools", {}, el("div.chips", { role: "group", "aria-label": "Correct this entry" }, tools), holder, made);
}

function mentionTools(entry, quote) {
  const other = entry.mentions.find((each) => each !== quote);
  const split = button("chip", () => correct({ kind: "split", at: quote, other }), "Split off");
  split.title = "This tells of something else: make it an entry of its own";
  return split;
}

const addButton = button(
  "primary",
  () => correct({ kind: "add", at: addButton.words }, { onDone: () => shown.view.turnTo(shown.view.chronology) }),
  "Add as an entry",
);
addButton.hidden = true;
addButton.onmousedown = (press) => press.preventDefault(); // which would drop the selection
document.addEventListener("selectionchange", () => {
  const words = shown?.view.sources.selection();
  addButton.words = words ?? addButton.words;
  addButton.hidden = !words && document.activeElement !== addButton;
});

function leavePicking() {
  stopPicking();
  shown.view.chronology.focus();
}

byId("stop-picking").onclick = leavePicking;
addEventListener(
  "keydown",
  (press) => {
    if (press.key !== "Escape" || !picking) return;
    press.preventDefault(); // or it would close the entry too
    leavePicking();
  },
  { capture: true },
);
