// Order is the transitive closure of a timeline's `before`, which holds only the direct links.

class Order {
  constructor({ events, before, overlaps }) {
    this.overlaps = overlaps;
    this.next = new Map(events.map(({ id }) => [id, []]));
    this.previous = new Map(events.map(({ id }) => [id, []]));
    for (const { earlier, later, score, basis } of before) {
      this.next.get(earlier).push({ id: later, score, basis });
      this.previous.get(later).push({ id: earlier, score, basis });
    }
    const waitsFor = new Map(events.map(({ id }) => [id, this.previous.get(id).length]));
    this.sorted = events.map(({ id }) => id).filter((id) => waitsFor.get(id) === 0);
    for (const from of this.sorted) {
      for (const { id } of this.next.get(from)) {
        waitsFor.set(id, waitsFor.get(id) - 1);
        if (waitsFor.get(id) === 0) this.sorted.push(id);
      }
    }
  }

  /** Maps each event that is ordered against `id` to {relation, basis, score}. */
  around(id, least) {
    const found = new Map();
    const add = (relation, links) => links.forEach((link, other) => found.set(other, { relation, ...link }));
    add("before", this.follow(id, this.previous, [...this.sorted].reverse(), least));
    add("after", this.follow(id, this.next, this.sorted, least));
    for (const { a, b, score, basis = "model" } of this.overlaps) {
      if ((a === id || b === id) && !isWeak(score, least)) {
        found.set(a === id ? b : a, { relation: "during", basis, score });
      }
    }
    return found;
  }

  /** A chain of links is "inferred", and as strong as the weakest link of the best chain. */
  follow(start, links, sorted, least) {
    const strong = (from) => links.get(from).filter(({ score }) => !isWeak(score, least));
    const strength = new Map([[start, 1]]);
    for (const from of sorted) {
      if (!strength.has(from)) continue;
      for (const { id, score } of strong(from)) {
        strength.set(id, Math.max(strength.get(id) ?? 0, Math.min(strength.get(from), score)));
      }
    }
    strength.delete(start);
    const reached = new Map([...strength].map(([id, score]) => [id, { basis: "inferred", score }]));
    for (const { id, score, basis } of strong(start)) reached.set(id, { basis, score });
    return reached;
  }

  /** Returns precedes(a, b) for all pairs at once, from one set of bits for each event. */
  closure(least) {
    const later = new Map();
    for (const from of [...this.sorted].reverse()) {
      let bits = 0n;
      for (const { id, score } of this.next.get(from)) {
        if (!isWeak(score, least)) bits |= later.get(id) | (1n << BigInt(id));
      }
      later.set(from, bits);
    }
    return (a, b) => ((later.get(a) >> BigInt(b)) & 1n) === 1n;
  }
}
