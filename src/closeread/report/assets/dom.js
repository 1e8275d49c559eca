// Small helpers. Every string reaches the page as a text node, never as markup.

/** el("p.note.wide", {title: "x", onclick: f}, "text", node). Empty children are left out. */
function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else setAttribute(node, name, value);
  }
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

function setAttribute(node, name, value) {
  if (value === null || value === undefined) node.removeAttribute(name);
  else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
}

function button(selector, onclick, ...children) {
  return el(`button.${selector}`, { type: "button", onclick }, ...children);
}

function percent(score) {
  return `${Math.round(score * 100)}%`;
}

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function meter(score, title = "Confidence") {
  const fill = el("span");
  fill.style.width = percent(score);
  return el("span.meter", { title }, el("span.track", {}, fill), el("span.figure", {}, percent(score)));
}

/** Scrolls `node` to the middle of its pane, if it is out of sight. The page stays put. */
function reveal(node) {
  const pane = node?.closest(".scroll");
  if (!pane) return;
  const outer = pane.getBoundingClientRect();
  const inner = node.getBoundingClientRect();
  if (inner.top >= outer.top + 8 && inner.bottom <= outer.bottom - 8) return;
  pane.scrollTop += inner.top - outer.top - Math.max(8, (outer.height - inner.height) / 2);
}

/** Makes `nodes` one stop for Tab, with the arrow keys moving among those that `usable` passes. */
function arrowKeys(container, nodes, usable = () => true) {
  let stop = null;
  function moveStop(node) {
    if (stop) stop.tabIndex = -1;
    stop = node ?? null;
    if (stop) stop.tabIndex = 0;
  }
  for (const node of nodes) node.tabIndex = -1;
  container.addEventListener("focusin", ({ target }) => nodes.includes(target) && moveStop(target));
  container.addEventListener("keydown", (press) => {
    const open = nodes.filter(usable);
    const at = open.indexOf(press.target);
    if (at < 0 || press.altKey || press.metaKey) return;
    const next = {
      ArrowDown: at + 1, ArrowRight: at + 1, ArrowUp: at - 1, ArrowLeft: at - 1,
      Home: 0, End: open.length - 1,
    }[press.key];
    if (next !== undefined) open[next]?.focus();
    else if (press.key === "Enter" || press.key === " ") press.target.click();
    else return;
    press.preventDefault();
  });
  const refresh = () => moveStop(stop && usable(stop) ? stop : nodes.find(usable));
  refresh();
  return { refresh, moveStop };
}
