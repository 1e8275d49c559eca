// Talking to the server, one request at a time, with its progress and errors in plain sight.

const byId = (id) => document.getElementById(id);
const BUSY_RETRIES = 20;

let running = null; // the AbortController of the request under way
let repeat = null; // what to do again once there is a token

class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

function showError(message) {
  byId("error").textContent = message;
  byId("error").hidden = !message;
}

async function post(path, body, type, signal) {
  const headers = { "Content-Type": type };
  if (byId("token").value) headers.Authorization = `Bearer ${byId("token").value}`;
  for (let tries = 0; ; tries++) {
    const response = await fetch(path, { method: "POST", headers, body, signal }).catch(() => {
      throw new Error("The server can't be reached. Is closeread serve still running?");
    });
    if (response.ok) return response.json();
    const seconds = Number(response.headers.get("Retry-After"));
    if (response.status !== 503 || !seconds || tries === BUSY_RETRIES) {
      const { detail } = await response.json().catch(() => ({}));
      throw new Refusal(response.status, detail ?? `The server answered ${response.status}.`);
    }
    byId("progress-text").textContent = "The server is busy. Waiting for a turn…";
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  }
}

/** Posts `body`, a File or an object, and hands the reply to `onReply` unless it was cancelled. */
async function send(label, path, body, onReply) {
  cancel();
  const isFile = body instanceof File;
  const content = isFile ? body : new Blob([JSON.stringify(body)]);
  if (content.size > DATA.max_bytes) {
    const limit = DATA.max_bytes.toLocaleString("en");
    return showError(`${isFile ? body.name : "The text"} is over the limit of ${limit} bytes.`);
  }
  const { signal } = (running = new AbortController());
  const started = Date.now();
  const tick = () => (byId("elapsed").textContent = `${Math.round((Date.now() - started) / 1000)} s`);
  const clock = setInterval(tick, 1000);
  signal.addEventListener("abort", () => clearInterval(clock));
  showError("");
  byId("elapsed").textContent = "";
  byId("progress").hidden = false;
  byId("progress-text").textContent = label;
  try {
    const reply = await post(path, content, isFile ? "application/octet-stream" : "application/json", signal);
    if (!signal.aborted) onReply(reply);
  } catch (error) {
    if (signal.aborted) return;
    if (error.status === 401) askForToken(() => send(label, path, body, onReply));
    else showError(error.message);
  } finally {
    if (!signal.aborted) cancel();
  }
}

function cancel() {
  running?.abort();
  running = repeat = null;
  byId("progress").hidden = true;
}

function askForToken(again) {
  cancel();
  repeat = again;
  showError(byId("token").value ? "That token is wrong." : "This server needs its token.");
  byId("token-form").hidden = false;
  byId("token").select();
}

byId("cancel").onclick = cancel;
byId("token-form").onsubmit = (submit) => {
  submit.preventDefault();
  byId("token-form").hidden = true;
  showError("");
  repeat?.();
};
