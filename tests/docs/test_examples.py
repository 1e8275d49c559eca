"""The README's and the guide's commands, taken from the page and run in order in one shell."""

import csv
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

pytestmark = [
    pytest.mark.shipped,
    pytest.mark.skipif(sys.platform == "win32", reason="the pages use a POSIX shell"),
]

ROOT = Path(__file__).parents[2]
SAMPLES = "src/closeread/samples"
# Installing and serving have tests of their own, and the server would never return.
NOT_RUN = re.compile(r"^(python3 scripts/|\. \.venv/bin/activate|closeread serve\b).*", re.M)
END = "--- end of block ---"


def run_page(name, folder):
    """Each block's language, its content and its output. `folder` stands for the checkout."""
    shutil.copytree(ROOT / SAMPLES, folder / SAMPLES)
    tokens = MarkdownIt().parse((ROOT / name).read_text("utf-8"))
    blocks = [(token.info, token.content) for token in tokens if token.type == "fence"]
    script = ""
    for language, content in blocks:
        if language == "sh":
            script += NOT_RUN.sub("", content)
        elif language == "python":
            script += f"python - <<'PROGRAM'\n{content}PROGRAM\n"
        script += f"echo '{END}'\n"
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["sh", "-eu", "-c", script],
        cwd=folder,
        env=os.environ | {"PATH": path, "COLUMNS": "120"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    outputs = done.stdout.split(f"{END}\n")[:-1]
    return [(*block, output) for block, output in zip(blocks, outputs, strict=True)]


def cells(text):
    """A table's cells, or else the lines. Rows lose their numbers, since the page shows few."""
    lines = (re.sub(r"^\d+ {2,}", "", line).strip() for line in text.splitlines())
    return [cell for line in lines if line for cell in re.split(r" {2,}", line)]


def test_the_guide_prints_what_it_shows_and_exports_its_corrections(tmp_path):
    blocks = run_page("docs/guide.md", tmp_path)
    shown = [number for number, (language, _, _) in enumerate(blocks) if language == "text"]
    assert shown
    for number in shown:
        printed = " ".join(cells(blocks[number - 1][2]))
        assert [cell for cell in cells(blocks[number][1]) if cell not in printed] == []

    made = tmp_path / "runs/guide"
    assert (made / "review.html").stat().st_size
    assert (made / "chronology.docx").stat().st_size
    with (made / "chronology.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    corrected = {row["What"]: row["When"] for row in rows if "Corrected" in row["Status"]}
    assert len(corrected) == 3
    assert corrected["The health inspector condemned 212 pallets"] == "15 Mar 2024"
    assert corrected["Harbour ordered a new oil seal"] == "11 Jan 2024"
    assert not any("Disputed" in row["Status"] for row in rows)


def test_the_readmes_examples_answer(tmp_path):
    printed = "".join(output for _, _, output in run_page("README.md", tmp_path))
    assert "1 hour 40 minutes" in printed
    assert printed.endswith("\n14 Mar 2024 02:10\nsafety\n")
    assert (tmp_path / "chronology.docx").stat().st_size
