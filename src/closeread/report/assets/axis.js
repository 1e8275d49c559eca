// Draws a scale: its labels, its grid, and each entry's bar.

const TICK_STEPS = [
  ...[1, 5, 15, 30], ...[1, 2, 5, 10, 15, 30].map((n) => n * MINUTE), ...[1, 2, 3, 4, 6, 12].map((n) => n * HOUR),
  ...[1, 2, 7, 14].map((n) => n * DAY), ...[1, 2, 3, 6].map((n) => n * MONTH),
  ...[1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000, 20000].map((n) => n * YEAR),
];
const DOT = 9; // pixels

function tickTimes(start, end, step) {
  const ticks = [];
  if (step < MONTH) {
    const phase = step >= 7 * DAY ? 4 * DAY : 0; // weeks start on Monday
    for (let at = Math.ceil((start - phase) / step) * step + phase; at < end; at += step) ticks.push(at);
    return ticks;
  }
  const months = step < YEAR ? Math.round(step / MONTH) : 12 * Math.round(step / YEAR);
  const first = Math.floor((new Date(start * 1000).getUTCFullYear() * 12) / months) * months;
  for (let month = first; dayStart(0, month, 1) < end; month += months) ticks.push(dayStart(0, month, 1));
  return ticks.filter((at) => at >= start);
}

/** A piece's ticks, as {at, label}, and a caption with what their labels leave out. */
function labelsOf({ start, end, width }) {
  const [first, last] = [partsOf(start), partsOf(end - 1)];
  const whole = first.clock === "00:00:00" && last.clock === "23:59:59"; // of whole days: no hours are known
  const fits = (step) => (step / (end - start)) * width >= (step < MINUTE ? 52 : step >= DAY && step < MONTH ? 40 : 33) && (!whole || step >= DAY);
  const step = TICK_STEPS.find(fits) ?? TICK_STEPS.at(-1);
  const ticks = tickTimes(start, end, step).map((at) => {
    const { year, month, day, clock } = partsOf(at);
    if (step >= YEAR) return { at, label: year };
    if (step >= MONTH) return { at, label: month === "Jan" && first.year !== last.year ? year : month };
    if (step >= DAY || (clock === "00:00:00" && first.iso !== last.iso)) return { at, label: `${day} ${month}` };
    return { at, label: clock.slice(0, step < MINUTE ? 8 : 5) };
  });
  const range = (a, b) => (a === b ? a : `${a}–${b}`);
  let caption = range(first.year, last.year);
  if (first.year === last.year && first.month !== last.month) {
    if (width > 80) caption = `${first.month}–${last.month} ${last.year}`;
  } else if (first.year === last.year) {
    const days = end - start < 28 * DAY && (width > 84 || first.day === last.day) ? `${range(first.day, last.day)} ` : "";
    caption = `${days}${last.month} ${last.year}`;
  }
  return { ticks, caption };
}

function placed(selector, left, width, ...children) {
  const node = el(selector, {}, ...children);
  node.style.left = `${left.toFixed(1)}px`;
  if (width !== null) node.style.width = `${width.toFixed(1)}px`;
  return node;
}

/** Returns the nodes of the header and of the grid. A click on a caption calls `onZoom(piece)`. */
function drawAxis(scale, onZoom) {
  const [header, grid] = [[], []];
  for (const piece of scale.pieces) {
    const { ticks, caption } = labelsOf(piece);
    const zoom = placed("button.caption", piece.left, piece.width, caption);
    Object.assign(zoom, { type: "button", title: `Show only ${caption}`, onclick: () => onZoom(piece) });
    header.push(zoom);
    for (const { at, label } of ticks) {
      const [x, room] = [scale.x(at), label.length * 5.6 + 2];
      grid.push(placed("i.gridline", x, null));
      if (piece.left + piece.width + BREAK_WIDTH / 2 - x > room) header.push(placed("span.tick", x, null, label));
      else if (ticks.length === 1) header.push(placed("span.tick.leftward", x, null, label));
    }
    if (piece.left > 0) grid.push(placed("i.break", piece.left - BREAK_WIDTH, BREAK_WIDTH));
  }
  return { header, grid };
}

/** A dot for a moment, a solid bar for what lasted, and a pale one for where it may lie. */
function drawBar(scale, { begins, ends, lasts }, vague) {
  const [left, right] = [scale.x(begins[0]), scale.x(ends[1])];
  if (right - left <= DOT) return [placed(vague ? "i.maybe" : "i.dot", (left + right - DOT) / 2, DOT)];
  const open = `${begins[0] === -Infinity ? ".open-start" : ""}${ends[1] === Infinity ? ".open-end" : ""}`;
  const [firmLeft, firmRight] = [scale.x(begins[1]), scale.x(ends[0])];
  return [
    placed(`i.maybe${open}`, left, right - left),
    lasts && firmRight > firmLeft && placed("i.lasted", firmLeft, firmRight - firmLeft),
  ];
}
