// Small helpers. Every string reaches the page as a text node, never as markup.

const byId = (id) => document.getElementById(id);

/** el("p.note.wide", {title: "x", onclick: f}, "text", node). Empty children are left out. */
function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else setAttribute(node, name, value);
  }
  return children.length ? fill(node, children) : node;
}

function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

function setAttribute(node, name, value) {
  if (value === null || value === undefined) node.removeAttribute(name);
  else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
}

function button(selector, onclick, ...children) {
  return el(`button.${selector}`, { type: "button", onclick }, ...children);
}

/** `options` is a list of [value, words]. */
function fillSelect(select, options) {
  const { value } = select;
  fill(select, options.map(([value, words]) => el("option", { value }, words)));
  if (options.some((option) => option[0] === value)) select.value = value;
  return select;
}

function counted(count, noun, plural = `${noun}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

function notice(...content) {
  return el("p.notice", {}, ...content);
}

/** Says `message` to a screen reader. */
function announce(message) {
  byId("announcer").textContent = message;
}

/** Scrolls `node` into sight within its pane. The page stays put. */
function reveal(node) {
  const pane = node?.closest(".scroll");
  if (!pane) return;
  const scroll = () => {
    const outer = pane.getBoundingClientRect();
    const inner = node.getBoundingClientRect();
    const top = outer.top + (pane.querySelector(".sticky")?.offsetHeight ?? 0);
    if (!node.isConnected || (inner.top >= top && inner.bottom <= outer.bottom)) return;
    const spare = Math.max(0, outer.bottom - top - inner.height);
    const isNear = inner.bottom > top && inner.top < outer.bottom; // then it moves no more than it must
    pane.scrollTop += inner.top - top - (isNear ? (inner.top > top) * spare : spare / 2);
  };
  scroll();
  // What lay out of sight had only an estimated height.
  requestAnimationFrame(() => requestAnimationFrame(scroll));
}

/** Makes the nodes that `list()` gives one stop for Tab, with the arrow keys moving among them. */
function arrowKeys(container, list) {
  let stop = null;
  function moveStop(node) {
    if (stop) stop.tabIndex = -1;
    stop = node ?? null;
    if (stop) stop.tabIndex = 0;
  }
  container.addEventListener("focusin", ({ target }) => list().includes(target) && moveStop(target));
  container.addEventListener("keydown", (press) => {
    const nodes = list();
    const at = nodes.indexOf(press.target);
    const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: nodes.length - 1 }[press.key];
    if (at < 0 || next === undefined || press.altKey || press.metaKey) return;
    nodes[next]?.focus();
    press.preventDefault();
  });
  return moveStop;
}
