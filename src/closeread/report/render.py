"""A result as a report."""

import html
from collections.abc import Sequence
from typing import Any

from closeread.choice.results import Choice
from closeread.chronology.results import Timeline
from closeread.report.single_file import asset, single_file
from closeread.temporal.results import Answer

Result = Timeline | Sequence[Answer] | Choice


def render_report(result: Result, *, title: str) -> str:
    """One self-contained HTML file that shows `result` beside its text."""
    return single_file(
        title=title,
        body=asset("closeread.report", "report.html"),
        data={"title": title, **_view_data(result)},
        script=asset("closeread.report", "report.js"),
    )


def notebook_frame(result: Result, *, title: str) -> str:
    """The report in a frame, so that it and the notebook can't reach each other."""
    return (
        f'<iframe title="{html.escape(title)}" sandbox="allow-scripts" '
        'style="width: 100%; height: 640px; border: 0" '
        f'srcdoc="{html.escape(render_report(result, title=title))}"></iframe>'
    )


def _view_data(result: Result) -> dict[str, Any]:
    if isinstance(result, Timeline):
        return {"kind": "timeline", "text": result.document, "timeline": result.to_dict()}
    if isinstance(result, Choice):
        documents = list(result.documents.items())  # JavaScript reorders keys such as "2"
        return {"kind": "choice", "documents": documents, "choice": result.to_dict()}
    texts = list(dict.fromkeys(answer.document for answer in result))  # each text once
    answers = [{"text": texts.index(each.document), "answer": each.to_dict()} for each in result]
    return {"kind": "answers", "texts": texts, "answers": answers}
