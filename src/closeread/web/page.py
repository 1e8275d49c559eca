"""The web page: the report's drawing code, with forms around it."""

from typing import Any

from closeread.chronology.corrections.file import Corrections
from closeread.report.single_file import asset, assets, single_file
from closeread.samples import COLD_STORE, SAMPLES, Sample

_STYLES = ("page.css", "setup.css", "editing.css")
_SCRIPTS = (
    *("requests.js", "work.js", "reading.js", "documents.js", "corrections.js"),
    *("editing.js", "asking.js", "exporting.js", "page.js"),
)


def render_page(*, max_bytes: int) -> str:
    return single_file(
        title="closeread",
        body=asset("closeread.web", "page.html"),
        data={
            "examples": [_example(sample) for sample in (COLD_STORE, *SAMPLES)],
            "no_corrections": Corrections().to_dict(),
            "max_bytes": max_bytes,
        },
        style=assets("closeread.web", _STYLES),
        script=assets("closeread.web", _SCRIPTS),
        online=True,
    )


def _example(sample: Sample) -> dict[str, Any]:
    shown = ("title", "about", "date", "questions", "blank_question", "options")
    documents = [{"name": name, "text": text} for name, text in sample.documents.items()]
    return {name: getattr(sample, name) for name in shown} | {"files": documents}
