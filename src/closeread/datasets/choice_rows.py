"""Multiple-choice rows of a table. ReCAM is such a table, with fixed column names."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from closeread.datasets.cells import unpacked
from closeread.datasets.examples import BadRow, ChoiceItem
from closeread.datasets.labels import Label, LabelHabits
from closeread.datasets.rows import Row, as_phrase, as_text, brief, read_row
from closeread.errors import InputError
from closeread.limits import check_document, check_options, check_question


def is_recam(row: Row) -> bool:
    return {"article", "question", "option_0", "option_4"} <= row.cells.keys()


def learn_label_habits(rows: Iterable[Row], base: int | None, *, numbered: bool) -> LabelHabits:
    """`numbered`: the user or the format says that labels are numbers, should no row show it."""
    habits = LabelHabits(base)
    for row in rows:
        if habits.base is None and row.columns.options_from_zero:
            habits.base = 0  # Label 2 beside `option_0` to `option_4` is `option_2`.
        with suppress(InputError):  # The row is reported when it is read.
            if not row.error and (label := Label.parse(row.get("answer"), *_options(row))):
                habits.observe(label, row.place)
    if numbered and not habits.styles:
        habits.styles.add("number")
    habits.settle_base()
    return habits


def read_choice_rows(rows: Iterable[Row], habits: LabelHabits) -> Iterator[ChoiceItem | BadRow]:
    def read(row: Row) -> ChoiceItem:
        options, names = _options(row)
        item = choice_item(row.id, row.get("passage"), row.text("question"), options)
        label = Label.parse(row.get("answer"), item.options, names)
        return replace(item, label=habits.index(label) if label else None)

    for row in rows:
        yield read_row(row, {"id": row.id}, read)


def choice_item(item_id: str, passages: object, question: object, options: object) -> ChoiceItem:
    """An unlabelled item from values that are not yet checked."""
    if passages is None or passages == []:
        raise InputError("the passage is missing")
    listed = passages if isinstance(passages, list) else [passages]
    texts = tuple(as_text(passage, "the passage") for passage in listed)
    for text in texts:
        check_document(text, "the passage")
    if not isinstance(options, list):
        raise InputError(f"the options should be a list, not {brief(options)}")
    item = ChoiceItem(
        id=item_id,
        passages=texts,
        question=as_phrase(question, "the question"),
        options=tuple(as_phrase(option, "an option") for option in options),
    )
    check_question(item.question)
    check_options(item.options)
    return item


def _options(row: Row) -> tuple[list[str], list[str]]:
    """The options, and the name of each where they have names."""
    columns = row.columns
    if "options" in columns:
        values, names = _listed_options(row.get("options"))
    elif columns.options_problem or not columns.options:
        raise InputError(columns.options_problem or "the options are missing")
    else:
        names = list(columns.options)
        values = [row.cell(name) for name in names]
        while values and (values[-1] is None or not str(values[-1]).strip()):
            values.pop()  # This row has fewer options than the table has columns.
    return ["" if v is None else as_phrase(v, "an option") for v in values], names


def _listed_options(value: object) -> tuple[list[object], list[str]]:
    value = unpacked(value)
    if isinstance(value, dict) and isinstance(value.get("text"), list):
        names = value.get("label")
        return value["text"], list(map(str, names)) if isinstance(names, list) else []
    if isinstance(value, dict):
        return list(value.values()), list(map(str, value))
    if isinstance(value, list | tuple):
        if value and all(isinstance(option, dict) and "text" in option for option in value):
            return [o["text"] for o in value], [str(o.get("label", "?")) for o in value]
        return list(value), []
    text = "" if value is None else as_text(value, "the options").strip()
    for separator in "|\n;":  # Not commas, which options themselves often hold.
        if separator in text:
            return list(text.removesuffix(separator).split(separator)), []
    raise InputError(
        f"at least two options are needed, not {brief(text)}; separate them with | or ;"
    )
