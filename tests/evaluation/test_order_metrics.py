from chronology.marked_timelines import analysis_of, timeline_of

from closeread.evaluation.order_metrics import OrderScore, score_order
from closeread.text.spans import Span


def test_each_kind_of_pair_is_counted():
    text = "It [rose]. It [shook]. It [fell]. It [broke]."
    timeline = timeline_of(
        text, [("rose", "before", "shook", 0.9), ("shook", "before", "fell", 0.9)]
    )
    rose, shook, fell, broke = analysis_of(text).events
    wider = Span("It rose", 0, 7)
    gold = [(rose, fell), (wider, shook), (fell, shook), (rose, broke), (Span("It", 0, 2), fell)]
    assert score_order(timeline, gold) == OrderScore(right=2, wrong=1, unordered=1, not_found=1)


def test_scores_sum_into_percentages():
    total = sum([OrderScore(5, 1, 0, 0), OrderScore(1, 0, 2, 1)], OrderScore())
    assert total.percentages() == {"right": 60, "wrong": 10, "unordered": 20, "not_found": 10}
    assert OrderScore().percentages()["right"] == 0
