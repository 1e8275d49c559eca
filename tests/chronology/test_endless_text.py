"""Text without sentence ends, under a cap on CPU time. Marked events stand in for the network."""

import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("resource")

SCRIPT = """
import json, resource, sys
from chronology.marked_timelines import timeline_of

used = resource.getrusage(resource.RUSAGE_SELF)
limit = int(used.ru_utime + used.ru_stime) + 6
resource.setrlimit(resource.RLIMIT_CPU, (limit, limit))
timeline = timeline_of(sys.stdin.read())
print(len(timeline.events), len(json.dumps(timeline.to_dict())))
"""


@pytest.mark.parametrize(
    ("text", "events"),
    [("It [failed] on 3 May " + "-" * 50_000, 1), ("so then we [walked] home " * 800, 800)],
    ids=["dashes", "captions"],
)
def test_cost_and_output_stay_in_line_with_length(text, events):
    printed = subprocess.check_output(
        [sys.executable, "-c", SCRIPT], input=text, text=True, cwd=Path(__file__).parents[1]
    )
    found, size = map(int, printed.split())
    assert found == events
    assert size < 3000 * events
