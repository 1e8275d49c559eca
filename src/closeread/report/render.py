"""A result as a report."""

import html
from collections.abc import Sequence
from typing import Any, Protocol

from closeread.report.single_file import asset, single_file


class Drawable(Protocol):
    """A result that says what to draw, so that this package need import none of them."""

    def _report_data_(self) -> dict[str, Any]: ...


Result = Drawable | Sequence[Drawable]  # a timeline, a choice, or a list of answers


def render_report(result: Result, *, title: str, note: str = "") -> str:
    """Return a self-contained HTML page that shows `result` beside its documents.

    `result` is a timeline, a list of answers or a choice. If a timeline holds only some entries,
    `note` says which; the page then opens with all of them shown, key or not.
    """
    return single_file(
        title=title,
        body=asset("closeread.report", "report.html"),
        data={"title": title, "note": note, **_view_data(result)},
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
    if not isinstance(result, Sequence):
        data = result._report_data_()
        return _view_data([result]) if data["kind"] == "answer" else data
    documents: dict[str, str] = {}
    names: dict[tuple[str, str], str] = {}  # Answers about different texts may share a source.
    answers = []
    for data in (each._report_data_() for each in result):
        for source, text in data["documents"]:
            if (source, text) not in names:
                name = f"{source} ({len(documents) + 1})" if source in documents else source
                names[source, text], documents[name] = name, text
        renamed = [(s, names[s, text]) for s, text in data["documents"] if names[s, text] != s]
        answers.append({"result": data["answer"], "sources": renamed})
    return {"kind": "answers", "documents": list(documents.items()), "answers": answers}
