"""The commands that read documents: ask, timeline, choose, text and demo."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import closeread  # Its ChoiceReader is imported only when it is used.
from closeread.choice.options import listed
from closeread.choice.results import Choice
from closeread.chronology.corrections.file import as_corrections
from closeread.chronology.event_table import timeline_csv
from closeread.chronology.results import Timeline
from closeread.cli import printing
from closeread.cli.exporting import check_export, write_export
from closeread.cli.outputs import check_outputs, is_standard_output, write_output
from closeread.cli.table import chronology_table
from closeread.documents.reading import read_document
from closeread.documents.sources import documents_of
from closeread.limits import check_question
from closeread.reader import TemporalReader
from closeread.runtime.folder import CONFIG
from closeread.samples import OUTAGE
from closeread.temporal.results import Answer
from closeread.timex.reading import document_date

_SOME_UNREAD = 3


def hardware(arguments: Namespace) -> dict[str, Any]:
    return {name: getattr(arguments, name) for name in ("precision", "device", "threads")}


def case_reader(arguments: Namespace) -> TemporalReader:
    return TemporalReader.load(arguments.model, cache=arguments.cache, **hardware(arguments))


def choice_model_in(model: str | None) -> str | None:
    """A folder from `download --to` holds both readers; any other --model is the temporal one."""
    folder = os.path.expanduser(model or "")  # noqa: PTH111 (Path's own raises on ~unknown)
    return model if folder and Path(folder, "choice", CONFIG).is_file() else None


def _report(result: Timeline | Sequence[Answer] | Choice, out: Path | None, title: str) -> None:
    if out:
        from closeread.report.render import render_report

        write_output(out, render_report(result, title=Path(title).name))


def _print_timeline(result: Timeline, *, every: bool = False) -> None:
    colour = printing.has_colour()
    print(chronology_table(result, every=every, width=printing.width(), colour=colour))


def ask(arguments: Namespace) -> int:
    for question in arguments.questions:
        check_question(question)
    check_outputs(
        [arguments.html], [arguments.file, arguments.corrections or "-"], json=arguments.json
    )
    corrections = as_corrections(arguments.corrections)
    documents, unread = documents_of(Path(arguments.file), arguments.encoding)
    printing.print_warnings(unread)
    answers = case_reader(arguments).ask_many(
        documents,
        arguments.questions,
        date=arguments.date,
        day_first=arguments.day_first,
        anchor_at=arguments.anchor_at,
        entry=arguments.entry,
        corrections=corrections,
    )
    printing.print_warnings(warning for answer in answers for warning in answer.warnings)
    answers = [replace(answer, warnings=[*unread, *answer.warnings]) for answer in answers]
    title = documents[0].source if len(documents) == 1 else str(Path(arguments.file).resolve())
    _report(answers, arguments.html, title)
    if arguments.json:
        printing.print_json([answer.to_dict() for answer in answers])
    elif not is_standard_output(arguments.html):
        printing.print_answers(answers)
    return _SOME_UNREAD if unread else 0


def timeline(arguments: Namespace) -> int:
    document_date(arguments.date)
    if arguments.out:
        check_export(arguments.out, arguments.paths)
    outs = [arguments.html, arguments.csv, arguments.out]
    check_outputs(outs, [*arguments.paths, arguments.corrections or "-"], json=arguments.json)
    corrections = as_corrections(arguments.corrections)
    documents, unread = documents_of(map(Path, arguments.paths), arguments.encoding)
    printing.print_warnings(unread)
    reader = case_reader(arguments)
    result = reader.read(
        documents, date=arguments.date, day_first=arguments.day_first, corrections=corrections
    ).timeline
    printing.print_warnings(result.warnings)
    result = replace(result, warnings=[*unread, *result.warnings])
    title = documents[0].source if len(documents) == 1 else str(Path(arguments.paths[0]).resolve())
    _report(result, arguments.html, title if len(arguments.paths) == 1 else "Chronology")
    if arguments.out:
        is_named = len(arguments.paths) == 1 and arguments.paths != ["-"]
        name = Path(arguments.paths[0]).resolve().name if is_named else ""
        write_export(result, arguments.out, every=arguments.all, name=name)
    if arguments.csv:
        # Without a byte-order mark, Excel misreads everything that is not ASCII.
        write_output(arguments.csv, "\ufeff" + timeline_csv(result))
    if arguments.json:
        printing.print_json(result.to_dict())
    elif not any(map(is_standard_output, outs)):
        _print_timeline(result, every=arguments.all)
    return _SOME_UNREAD if unread else 0


def choose(arguments: Namespace) -> None:
    documents = [
        read_document(file, encoding=arguments.encoding) for file in dict.fromkeys(arguments.files)
    ]
    check_question(arguments.question)
    listed(arguments.options)
    check_outputs([arguments.html], arguments.files, json=arguments.json)
    choice = closeread.ChoiceReader.load(arguments.model, **hardware(arguments)).choose(
        {document.source: document.text for document in documents},
        arguments.question,
        arguments.options,
        every_window=arguments.every_window,
        windows=arguments.windows,
    )
    printing.print_warnings(choice.warnings)
    _report(choice, arguments.html, choice.evidence.source)
    if arguments.json:
        printing.print_json(choice.to_dict())
    elif not is_standard_output(arguments.html):
        printing.print_choice(choice)


def text(arguments: Namespace) -> None:
    # As bytes, so that no line end is translated and every offset holds.
    document = read_document(arguments.file, encoding=arguments.encoding)
    sys.stdout.buffer.write(document.text.encode())


def demo(arguments: Namespace) -> None:
    reader = TemporalReader.load(arguments.model, **hardware(arguments))
    print(OUTAGE.text.strip(), "\n\n$ closeread ask outage.txt ...\n", sep="")
    printing.print_answers(reader.ask_many(OUTAGE.text, OUTAGE.questions))
    if reader.orders_events:
        print("\n$ closeread timeline outage.txt\n")
        _print_timeline(reader.timeline(OUTAGE.text))
    chooser = closeread.ChoiceReader.load(choice_model_in(arguments.model), **hardware(arguments))
    print("\n$ closeread choose outage.txt ...\n")
    documents = {"outage.txt": OUTAGE.text}
    printing.print_choice(chooser.choose(documents, OUTAGE.blank_question, OUTAGE.options))
