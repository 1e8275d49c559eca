"""Evaluating labelled cases, for all of them and by domain."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from closeread.batch.settings import Job
from closeread.datasets.cases import QUESTION_KINDS, LabelledCase
from closeread.errors import InputError
from closeread.evaluation import case_metrics
from closeread.evaluation.case_metrics import Tally
from closeread.evaluation.report import Evaluation
from closeread.progress import shown

_FIGURES = {
    "chronology": (
        *("found", "dated", "misdated", "reversed", "repeated"),
        *("unreal_as_real", "disputes_flagged", "rows"),
    ),
    "questions": ("right", "wrong", "declined", *QUESTION_KINDS),
    "times": ("right", "wrong", "unread"),
    "sentences": ("right",),
}
_ALL = "all"


def evaluate_cases(cases: Sequence[LabelledCase], job: Job) -> Evaluation:
    """A table for each kind of label that the cases have. Each case is read once."""
    totals: dict[str, dict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))
    errors = []
    for case in shown(cases, "case"):
        for task, tally in _score(case, job):
            for group in {_ALL, case.domain or _ALL}:
                totals[task][group].held.update(tally.held)
                totals[task][group].tried.update(tally.tried)
            errors += [
                {"id": case.id, "fault": fault, "gold": gold, "predicted": predicted}
                for fault, gold, predicted in tally.misses
            ]
    tables = {
        task: {
            group: _figures(task, groups[group])
            for group in sorted(groups, key=lambda name: (name != _ALL, name))
        }
        for task, groups in totals.items()
    }
    return Evaluation(scores={"cases": len(cases), **tables}, errors=errors)


def _score(case: LabelledCase, job: Job) -> Iterator[tuple[str, Tally]]:
    reader = job.reader("documents")
    documents = dict(sorted(case.documents.items()))  # as a folder of them is read
    try:
        read = reader.read(documents, date=case.date or job.date, day_first=job.day_first)
        if case.events:
            yield "chronology", case_metrics.score_chronology(case, read.entries)
        if case.questions:
            answers = read.ask_many([asked.question for asked in case.questions])
            yield "questions", case_metrics.score_questions(case, answers)
        if case.times:
            yield "times", case_metrics.score_times(case, read.timeline)
        if case.expected:
            yield "sentences", case_metrics.score_sentence(case, read.timeline)
    except InputError as error:
        raise InputError(f"case {case.id}: {error}") from error


def _figures(task: str, tally: Tally) -> dict[str, float]:
    """Percentages, but for `rows`. A figure that nothing tried is left out."""
    return {
        name: round(tally.held[name] / tried, 2)
        if name == "rows"
        else round(100 * tally.held[name] / tried, 1)
        for name in _FIGURES[task]
        if (tried := tally.tried[name])
    }
