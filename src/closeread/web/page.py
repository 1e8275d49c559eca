"""The web page: the report's drawing code, with forms around it."""

from dataclasses import asdict

from closeread.report.single_file import asset, single_file
from closeread.samples import SAMPLES


def render_page(*, max_bytes: int) -> str:
    samples = [{**asdict(sample), "text": sample.text} for sample in SAMPLES]
    return single_file(
        title="closeread",
        body=asset("closeread.web", "page.html"),
        data={"samples": samples, "max_bytes": max_bytes},
        style=asset("closeread.web", "page.css"),
        script="\n".join(asset("closeread.web", name) for name in ("requests.js", "page.js")),
        online=True,
    )
