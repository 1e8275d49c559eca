"""Pack markup, styles, scripts and data into one HTML file that loads nothing else."""

import base64
import hashlib
import html
import json
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

_STYLES = ("theme.css", "layout.css", "chronology.css", "sources.css", "answers.css")
# Plain scripts that share one scope, so that there is nothing to build.
_SCRIPTS = (
    *("dom.js", "wording.js", "text.js", "sources.js", "calendar.js", "scale.js", "axis.js"),
    *("filters.js", "entries.js", "checks.js", "chronology.js", "choice.js", "answers.js"),
    "case.js",
)


@cache
def asset(package: str, name: str) -> str:
    return files(package).joinpath("assets", name).read_text(encoding="utf-8")


def assets(package: str, names: Iterable[str]) -> str:
    return "\n".join(asset(package, name) for name in names)


def single_file(
    *, title: str, body: str, data: Any, script: str, style: str = "", online: bool = False
) -> str:
    """`body`, `script` and `style` are ours; users' text may be only in `title` and `data`.

    `script` runs after the drawing code and finds `data` in the constant DATA. It may call the
    server that it came from if `online`.
    """
    style = "\n".join([assets("closeread.report", _STYLES), style])
    script = "\n".join(
        [
            '"use strict";',
            'const DATA = JSON.parse(document.getElementById("data").textContent);',
            assets("closeread.report", _SCRIPTS),
            script,
        ]
    )
    # A second line of defence: the browser runs this one script and fetches nothing.
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    ) + ("; connect-src 'self'" if online else "")
    # With no "<" in it, the data can't close its element or open a comment.
    payload = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{_ascii_text(title)}</title>
<style>{style}</style>
</head>
<body>
{body}
<p id="announcer" class="unseen" role="status"></p>
<noscript>This page needs JavaScript.</noscript>
<script id="data" type="application/json">{payload}</script>
<script>{script}</script>
</body>
</html>
"""


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _ascii_text(text: str) -> str:
    # A file name may hold undecodable bytes, which UTF-8 could not write.
    return html.escape(text).encode("ascii", "xmlcharrefreplace").decode()
