// A time scale in pieces. Each piece is linear, and a break between two stands for a stretch in
// which little happened, so that one axis can show both the years and the minutes of a case.

const BREAK_WIDTH = 8; // pixels
const LEAST_PIECE_WIDTH = 68;
const PIECE_ROOM = 92; // more than the least, so that the busiest piece can grow
const BREAK_COST = 4; // how much more evenly the entries must spread to pay for a break

/** The moments that stand for an entry: the middles of its bounds, or the one that is known. */
function anchorsOf({ begins, ends, lasts }) {
  return (lasts ? [begins, ends] : [begins]).flatMap((bounds) => {
    const known = bounds.filter(Number.isFinite);
    return known.length ? { at: (known[0] + known.at(-1)) / 2, from: known[0], to: known.at(-1) } : [];
  });
}

/**
 * Splits ascending `times` into at most `most` runs, as [first index, last index]. A run scores
 * the sum of log(gap / mean gap), which is 0 for even gaps and falls as its times bunch up.
 */
function evenRuns(times, most) {
  const gaps = times.slice(1).map((time, i) => time - times[i]);
  const logs = [0];
  for (const gap of gaps) logs.push(logs.at(-1) + Math.log(gap));
  const score = (a, b) => (a === b ? 0 : logs[b] - logs[a] - (b - a) * Math.log((times[b] - times[a]) / (b - a)));
  // Only gaps that are long, or long beside a neighbour, are worth trying.
  const top = (size) => [...gaps.keys()].sort((a, b) => size(b) - size(a)).slice(0, 24);
  const contrast = (i) => gaps[i] / Math.min(gaps[i - 1] ?? Infinity, gaps[i + 1] ?? Infinity);
  const lasts = [...new Set([...top((i) => gaps[i]), ...top(contrast), times.length - 1])].sort((a, b) => a - b);
  let best = lasts.map((last) => ({ total: score(0, last), runs: [[0, last]] }));
  for (let count = 1; count < most; count++) {
    best = lasts.map((last, i, _, fewer = best) =>
      lasts.slice(0, i).reduce((winner, cut, j) => {
        const total = fewer[j].total + score(cut + 1, last) - BREAK_COST;
        return total > winner.total ? { total, runs: [...fewer[j].runs, [cut + 1, last]] } : winner;
      }, fewer[i]),
    );
  }
  return best.at(-1).runs;
}

class Scale {
  /** Fits `anchors`, which must not be empty, into `width` pixels. */
  constructor(anchors, width) {
    this.width = width;
    const times = [...new Set(anchors.map(({ at }) => at))].sort((a, b) => a - b);
    const runs = evenRuns(times, Math.max(1, Math.floor(width / PIECE_ROOM)));
    const spare = width - runs.length * LEAST_PIECE_WIDTH - (runs.length - 1) * BREAK_WIDTH;
    const weights = runs.reduce((sum, [first, last]) => sum + last - first, 0);
    let left = 0;
    this.pieces = runs.map(([first, last]) => {
      const [from, to] = [times[first], times[last]];
      const own = anchors.filter(({ at }) => at >= from && at <= to);
      // Room for the bounds of its entries, unless a vague one would squeeze the rest.
      const reach = (to - from) / 2 || Infinity;
      const pad = Math.max((to - from) / 20, own.reduce((least, each) => Math.min(least, each.to - each.from), Infinity) / 2, 1);
      const fitting = own.filter((each) => each.from >= from - reach && each.to <= to + reach);
      const start = fitting.reduce((least, each) => Math.min(least, each.from), from - Math.min(pad, reach));
      const end = fitting.reduce((most, each) => Math.max(most, each.to), to + Math.min(pad, reach));
      const piece = {
        start: Math.max(start, from - (from - (times[first - 1] ?? -Infinity)) / 2.5),
        end: Math.min(end, to + ((times[last + 1] ?? Infinity) - to) / 2.5),
        left,
        width: LEAST_PIECE_WIDTH + spare * (weights ? (last - first) / weights : 1 / runs.length),
      };
      left += piece.width + BREAK_WIDTH;
      return piece;
    });
    this.knots = this.pieces.flatMap(({ start, end, left, width }) => [[start, left], [end, left + width]]);
  }

  /** Pixels from the left. What lies beyond the ends is drawn at them. */
  x(time) {
    const next = this.knots.findIndex(([at]) => at > time);
    if (next <= 0) return next === 0 ? 0 : this.width;
    const [[from, left], [to, right]] = [this.knots[next - 1], this.knots[next]];
    return left + ((time - from) / (to - from)) * (right - left);
  }
}
