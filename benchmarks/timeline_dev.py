"""How well timelines order the events of marked documents.

    python benchmarks/timeline_dev.py data/development [--model FOLDER]

Gold pairs are all pairs of marked events whose order the marks fix, but for events that are
negated or uncertain. Use documents that the model was not trained on.
"""

import argparse
from pathlib import Path

from closeread import TemporalReader
from closeread.datasets.examples import TemporalPassage
from closeread.datasets.marked import read_marked
from closeread.evaluation.order_metrics import OrderScore, score_order
from closeread.temporal.derive import relations
from closeread.text.spans import Span

FAR_APART = 300  # characters


def gold_pairs(passage: TemporalPassage) -> list[tuple[Span, Span]]:
    real = [event for event in passage.marked if event.status not in ("negated", "uncertain")]
    return [(a.span, b.span) for a in real for b in real if relations(a, b) == {"before"}]


def main() -> None:
    parser = argparse.ArgumentParser(description="Score timelines on a folder of marked text.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model")
    arguments = parser.parse_args()
    paths = sorted(arguments.folder.glob("*.txt"))
    if not paths:
        parser.error(f"{arguments.folder} holds no .txt file")
    reader = TemporalReader.load(arguments.model)
    totals = dict.fromkeys(
        [*(path.name for path in paths), "all", "far apart", "order of mention"], OrderScore()
    )
    for path in paths:
        for passage in read_marked(path.read_text(encoding="utf-8"), str(path)):
            timeline, gold = reader.timeline(passage.text), gold_pairs(passage)
            score = score_order(timeline, gold)
            totals[path.name] += score
            totals["all"] += score
            far = [(a, b) for a, b in gold if abs(a.start - b.start) > FAR_APART]
            totals["far apart"] += score_order(timeline, far)
            forwards = sum(a.start < b.start for a, b in gold)
            totals["order of mention"] += OrderScore(right=forwards, wrong=len(gold) - forwards)
    print(f"{'':18}{'pairs':>7}{'right':>8}{'wrong':>8}{'open':>8}{'missed':>8}  right for 1 wrong")
    for name, total in totals.items():
        shares = "".join(f"{share:7.1f}%" for share in total.percentages().values())
        ratio = f"{total.right / total.wrong:.1f}" if total.wrong else "none wrong"
        print(f"{name:18}{total.pairs:7}{shares}  {ratio}")


if __name__ == "__main__":
    main()
