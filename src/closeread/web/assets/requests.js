// Talking to the server, one task at a time, with its progress and errors in plain sight.

const BUSY_RETRIES = 20;

let tasks = Promise.resolve(); // the last in the queue
let stopper = new AbortController(); // cancels all that is in the queue

class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** In the dialog that is open, since that covers the page. */
function showError(message) {
  const place = document.querySelector("dialog[open] .error") ?? byId("error");
  for (const node of document.querySelectorAll(".error")) node.hidden = !message || node !== place;
  place.textContent = plainly(message).replace(/^(that|the|an?|it) /, (word) => word[0].toUpperCase() + word.slice(1));
}

/** Runs `job` after the tasks before it, so that a quick second correction can't lose the first. */
function task(label, job, onError = showError) {
  const { signal } = stopper;
  const last = tasks.then(async () => {
    if (!signal.aborted) await withProgress(label, job).catch((error) => signal.aborted || fail(error, onError));
    render();
    if (tasks === last) setAttribute(byId("main"), "aria-busy", false);
  });
  setAttribute(byId("main"), "aria-busy", true);
  return (tasks = last);
}

async function withProgress(label, job) {
  const started = Date.now();
  const tick = () => (byId("elapsed").textContent = `${Math.round((Date.now() - started) / 1000)} s`);
  const clock = setInterval(tick, 1000);
  showError("");
  byId("elapsed").textContent = "";
  byId("progress").hidden = false;
  byId("progress-text").textContent = label;
  try {
    await job();
  } finally {
    clearInterval(clock);
    byId("progress").hidden = true;
  }
}

function fail(error, onError) {
  onError(error.message);
  if (!(error instanceof Refusal)) reportError(error); // a fault of the page's own
}

function cancel() {
  stopper.abort();
  stopper = new AbortController();
}

/** Returns the response, or throws a Refusal. */
async function request(method, path, content) {
  const { signal } = stopper;
  const body = content && new Blob([JSON.stringify(content)], { type: "application/json" });
  if (body?.size > DATA.max_bytes) throw new Refusal(413, tooLarge("Together, the documents are"));
  for (let tries = 0; ; tries++) {
    const headers = byId("token").value ? { Authorization: `Bearer ${byId("token").value}` } : {};
    const response = await fetch(path, { method, headers, body, signal }).catch(() => {
      throw new Refusal(0, "The server can't be reached. Your work is kept: start closeread serve and try again.");
    });
    if (response.ok) return response;
    const seconds = Number(response.headers.get("Retry-After"));
    if (response.status === 401) await askForToken(signal);
    else if (response.status === 503 && seconds && tries < BUSY_RETRIES) {
      byId("progress-text").textContent = "The server is busy. Waiting for a turn…";
      await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    } else {
      const { detail } = await response.json().catch(() => ({}));
      throw new Refusal(response.status, detail ?? `The server answered ${response.status}.`);
    }
  }
}

function tooLarge(subject) {
  return `${subject} over this server's limit of ${fileSize((DATA.max_bytes * 3) / 4)}.`; // as Base64
}

function fileSize(bytes) {
  if (bytes < 1000) return counted(Math.floor(bytes), "byte");
  return bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

async function askForToken(signal) {
  document.querySelector("dialog[open]")?.close();
  showError(byId("token").value ? "That token is wrong." : "This server needs its token.");
  byId("token-form").hidden = false;
  byId("progress-text").textContent = "Waiting for the token…";
  byId("token").select();
  await new Promise((resolve) => {
    signal.addEventListener("abort", resolve);
    byId("token-form").onsubmit = (submit) => {
      submit.preventDefault();
      resolve();
    };
  });
  byId("token-form").hidden = true;
  showError("");
}

function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

byId("cancel").onclick = cancel;
