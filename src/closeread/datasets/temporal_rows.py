"""Temporal questions in a table: a row a question, or a row a passage with its questions."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby

from closeread.datasets.answers import find_answer, given_span
from closeread.datasets.cells import unpacked
from closeread.datasets.examples import BadRow, TemporalPassage, TemporalQuestion
from closeread.datasets.rows import Row, as_phrase, brief, read_row
from closeread.errors import InputError
from closeread.limits import check_document, check_question
from closeread.text.spans import Span


def read_temporal_rows(rows: Iterable[Row]) -> Iterator[TemporalPassage | BadRow]:
    """Consecutive rows on one passage are joined. A bad row splits them but keeps their id."""
    for _, group in groupby(rows, lambda row: (row.key("passage_id"), row.key("passage"))):
        passage_id = ""
        current: TemporalPassage | None = None
        for row in chain.from_iterable(map(_one_question_each, group)):
            passage_id = passage_id or row.key("passage_id") or row.id
            keys = {"passage_id": passage_id, "question": row.key("question")}
            read = read_row(row, keys, _passage)
            if current and isinstance(read, TemporalPassage) and read.text == current.text:
                current = replace(current, questions=current.questions + read.questions)
                continue
            if current:
                yield current
            if isinstance(read, BadRow):
                current = None
                yield read
            else:
                current = replace(read, id=passage_id)
        if current:
            yield current


def _one_question_each(row: Row) -> list[Row]:
    if row.error or "question" in row.columns or "questions" not in row.columns:
        return [row]
    try:
        listed, answers = unpacked(row.get("questions")), unpacked(row.get("answer"))
        passage_name = row.columns.name("passage") or ""
    except InputError as error:
        return [replace(row, error=str(error))]
    if not isinstance(listed, list):  # only a column name in the plural
        return [replace(row, cells={**row.cells, "question": listed})]
    if answers is None:
        answers = [None] * len(listed)
    if not listed or not isinstance(answers, list) or len(answers) != len(listed):
        return [replace(row, error="expected at least one question, and as many answers or none")]
    shared = {"passage": row.cells.get(passage_name)}
    shared |= {"id": row.key("id"), "passage_id": row.key("passage_id")}
    own = [
        question if isinstance(question, dict) else {"question": question, "answer": answer}
        for question, answer in zip(listed, answers, strict=True)
    ]
    return [replace(row, cells={**cells, **shared}) for cells in own]


def _passage(row: Row) -> TemporalPassage:
    if row.columns.has_options:
        raise InputError("this row has options, unlike the temporal questions around it")
    text, question = row.text("passage"), as_phrase(row.text("question"), "the question")
    check_document(text, "the passage")
    check_question(question)
    answer = _answer(row, text)
    asked = TemporalQuestion(
        text=question,
        answers=() if answer is None else (answer,),
        cluster=row.key("cluster") or None,
    )
    return TemporalPassage(id=row.id, text=text, questions=(asked,))


def _answer(row: Row, passage: str) -> tuple[Span, ...] | None:
    """None when the row is not labelled. An empty cell is a label: no event fits."""
    words, offsets = row.get("answer"), row.get("offsets")
    if row.key("start"):
        given = {"start": row.get("start"), "end": row.key("end"), "text": row.key("answer")}
        return (given_span({key: value for key, value in given.items() if value != ""}, passage),)
    if offsets is not None and (spans := find_answer(offsets, passage)):
        absent = [span.text for span in spans if span.text.lower() not in str(words).lower()]
        if words and absent:
            raise InputError(f"the offsets point at {brief(absent[0])}, which is not in the answer")
        return spans
    if words is not None:
        return find_answer(words, passage)
    return None if offsets is None else ()
