"""An entry of the cache of what was read still opens whole. Never remake the frozen ones."""

from pathlib import Path

from closeread.temporal.cache import CACHE_VERSION, from_bytes

FROZEN = Path(__file__).with_name("frozen")


def test_the_present_version_opens_whole():
    content = (FROZEN / f"analysis-{CACHE_VERSION}" / "sample.analysis").read_bytes()
    analysis = from_bytes(content, "sample", "The pump failed. We left.")
    assert [span.text for span in analysis.sentences] == ["The pump failed.", "We left."]
    assert [span.text for span in analysis.events] == ["failed", "left"]
    assert analysis.scores.tolist() == [0.75, 0.5]
    assert analysis.statuses.argmax(1).tolist() == [0, 0]
    assert (analysis.pairs.tolist(), analysis.order.tolist()) == ([[0, 1]], [[0.5, 0.25, 0.25]])
