"""`timeline --out`: the chronology as a file to hand in."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from closeread.chronology.results import Timeline
from closeread.cli import printing
from closeread.cli.outputs import write_output
from closeread.errors import InputError
from closeread.exports import FORMATS, check_format, export_entries
from closeread.report.render import render_report

_SUFFIXES = [f".{format}" for format in (*FORMATS, "html")]


def check_export(out: Path, inputs: Sequence[str]) -> None:
    """Refuse a suffix that names no format, and a document of the case."""
    if out.suffix.lower() not in _SUFFIXES:
        raise InputError(
            f"--out takes its format from the file's suffix, and {out} has none of "
            f"{', '.join(_SUFFIXES)}"
        )
    if _format(out) != "html":
        check_format(_format(out))
    for folder in filter(Path.is_dir, map(Path, inputs)):
        if out.resolve().is_relative_to(folder.resolve()):
            if out.exists():
                raise InputError(
                    f"{out} is among the documents to read, and would be overwritten: "
                    f"move or delete it, or write outside {folder}"
                )
            printing.print_warnings([f"{out} will be read as a document if it stays in {folder}"])


def write_export(result: Timeline, out: Path, *, every: bool, name: str) -> None:
    """The key entries, or with `every` all that no correction hides. `name` is the case's."""
    listed = [entry for entry in result.entries if not entry.hidden]
    entries = [entry for entry in listed if every or entry.key]
    title = f"Chronology: {name}" if name else "Chronology"
    count = len(result.documents)
    note = (
        f"{'All entries' if every else 'Key entries'}: {len(entries):,} of {len(listed):,}, "
        f"from {count:,} document{'s' * (count != 1)}."
    )
    if _format(out) == "html":
        write_output(out, render_report(replace(result, entries=entries), title=title, note=note))
    else:
        write_output(out, export_entries(entries, _format(out), title=title, note=note))


def _format(out: Path) -> str:
    return out.suffix.lower().removeprefix(".")
