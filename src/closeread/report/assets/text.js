// Text with marks in it. Offsets count code points, as in Python, where a string counts UTF-16.

/**
 * Draws `text` in `node`. Spans may overlap, so each may be cut into several <mark>s: the result
 * maps a span to its marks.
 */
function drawText(node, text, spans) {
  const points = Array.from(text);
  const marks = new Map(spans.map((span) => [span, []]));
  const waiting = [...marks.keys()].sort((a, b) => b.start - a.start);
  const edges = new Set([0, points.length, ...spans.flatMap((span) => [span.start, span.end])]);
  const cuts = [...edges].sort((a, b) => a - b);
  const drawn = document.createDocumentFragment();
  let open = [];
  for (let i = 0; i + 1 < cuts.length; i++) {
    while (waiting.length && waiting.at(-1).start <= cuts[i]) open.push(waiting.pop());
    open = open.filter((span) => span.end > cuts[i]);
    const piece = points.slice(cuts[i], cuts[i + 1]).join("");
    const part = open.length ? el("mark", {}, piece) : piece;
    for (const span of open) marks.get(span).push(part);
    drawn.append(part);
  }
  node.replaceChildren(drawn);
  return marks;
}

function addClass(marks, spans, name) {
  for (const span of spans) for (const mark of marks.get(span)) mark.classList.add(name);
}

/** A span in bold among a few words of its sentence. `points` is Array.from(text). */
function inContext(points, span, reach = 38) {
  let left = points.slice(Math.max(0, span.start - reach), span.start).join("");
  let right = points.slice(span.end, span.end + reach).join("");
  const boundary = /[.!?]\s+|\n\s*\n/;
  if (boundary.test(left)) left = left.split(boundary).at(-1);
  else if (span.start > reach) left = left.replace(/^\S*\s/, "… ");
  if (boundary.test(right)) right = right.split(boundary)[0];
  else if (span.end + reach < points.length) right = right.replace(/\s\S*$/, "\u00a0…");
  return [left, el("b", {}, span.text), right];
}

/** An event's phrase with the event's own word in bold. */
function phraseOf(event) {
  const { phrase, text } = event;
  const word = text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const at = phrase.search(new RegExp(`(?<![\\p{L}\\p{N}])${word}(?![\\p{L}\\p{N}])`, "u"));
  if (at < 0) return [el("b", {}, text), phrase && `: ${phrase}`];
  return [phrase.slice(0, at), el("b", {}, text), phrase.slice(at + text.length)];
}

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/** The days that a stated time covers. Not through Date, which would shift them to local time. */
function daysOf(time) {
  const [first, last] = [time.earliest, time.latest].map((bound) => {
    const found = /^(\d{4})-(\d\d)-(\d\d)/.exec(bound ?? "");
    return found && [Number(found[3]), MONTHS[found[2] - 1], found[1]];
  });
  if (!first) return last ? `by ${last.join(" ")}` : "";
  if (!last) return `from ${first.join(" ")}`;
  const differing = first.findLastIndex((part, i) => part !== last[i]) + 1;
  return differing ? `${first.slice(0, differing).join(" ")}–${last.join(" ")}` : last.join(" ");
}
