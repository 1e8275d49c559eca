// A document's text. Offsets count code points, as in Python, where a string counts UTF-16.

/** How many of the ascending `values` are below `limit`. */
function countBelow(values, limit) {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (values[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

class Source {
  constructor(name, text) {
    Object.assign(this, { name, text });
    this.wideUnits = Array.from(text.matchAll(/[\u{10000}-\u{10ffff}]/gu), ({ index }) => index);
    this.widePoints = this.wideUnits.map((unit, i) => unit - i);
  }

  unit(point) {
    return point + countBelow(this.widePoints, point);
  }

  point(unit) {
    return unit - countBelow(this.wideUnits, unit);
  }

  slice(start, end) {
    return this.text.slice(this.unit(Math.max(0, start)), this.unit(end));
  }

  /** A span in bold among a few words of its sentence. */
  inContext({ start, end }, reach = 48) {
    let [left, right] = [this.slice(start - reach, start), this.slice(end, end + reach)];
    const boundary = /[.!?]\s+|\n\s*\n/;
    if (boundary.test(left)) left = left.split(boundary).at(-1);
    else if (start > reach) left = left.replace(/^\S*\s/, "… ");
    if (boundary.test(right)) right = right.split(boundary)[0];
    else if (this.unit(end + reach) < this.text.length) right = right.replace(/\s\S*$/, "\u00a0…");
    return [left, el("b", {}, this.slice(start, end)), right];
  }

  /**
   * The nodes that draw the text from `start` to `end`. A span is {start, end, kind, title};
   * spans may overlap, so each <mark> has the kinds of all that cover it, and lists them in `spans`.
   */
  marked(start, end, spans) {
    const waiting = [...spans].sort((a, b) => b.start - a.start);
    const edges = spans.flatMap((span) => [span.start, span.end]).filter((at) => at > start && at < end);
    const cuts = [...new Set([start, end, ...edges])].sort((a, b) => a - b);
    let open = [];
    return cuts.slice(1).map((to, i) => {
      while (waiting.length && waiting.at(-1).start <= cuts[i]) open.push(waiting.pop());
      open = open.filter((span) => span.end > cuts[i]);
      const piece = this.slice(cuts[i], to);
      if (!open.length) return piece;
      const kinds = [...new Set(open.map((span) => span.kind))];
      const mark = el(`mark.${kinds.join(".")}`, { title: open.find((span) => span.title)?.title }, piece);
      return Object.assign(mark, { spans: [...open] });
    });
  }
}

/** "letter.pdf, p. 2, line 14" */
function cite({ source, page, line }, withSource = true) {
  return [withSource && source, page && `p. ${page}`, line && `line ${line}`].filter(Boolean).join(", ");
}
