"""WikiHop (Welbl et al. 2018): a relation and a subject, with candidates and several passages."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from closeread.datasets.cells import unpacked
from closeread.datasets.choice_rows import choice_item
from closeread.datasets.examples import BadRow, ChoiceItem
from closeread.datasets.rows import Row, as_phrase, brief, read_row
from closeread.errors import InputError
from closeread.limits import check_question

# Relations that "The <relation> of <subject> is" would garble.
_WORDINGS = {
    "instance_of": "{} is an instance of",
    "subclass_of": "{} is a kind of",
    "member_of": "{} is a member of",
    "member_of_political_party": "{} is a member of the political party",
    "member_of_sports_team": "{} is a member of the sports team",
    "participant_of": "{} took part in",
    "follows": "{} follows",
    "has_part": "one part of {} is",
    "shares_border_with": "{} shares a border with",
    "interacts_with": "{} interacts with",
    "named_after": "{} is named after",
    "is_a_list_of": "{} is a list of",
    "languages_spoken_or_written": "the language that {} speaks or writes is",
}
_PREPOSITIONS = ("_of", "_by", "_to", "_at", "_in", "_on", "_for")


def is_wikihop(row: Row) -> bool:
    """The Hugging Face hub calls the query `question`. Its ids tell it from a real question."""
    from_hub = "question" in row.cells and str(row.cells.get("id")).startswith("WH_")
    return {"supports", "candidates"} <= row.cells.keys() and ("query" in row.cells or from_hub)


def read_wikihop(rows: Iterable[Row]) -> Iterator[ChoiceItem | BadRow]:
    for row in rows:
        yield read_row(row, {"id": row.id}, _item)


def wikihop_question(query: str) -> str:
    """Turn "country sms braunschweig" into "The country of sms braunschweig is @placeholder."."""
    relation, _, subject = query.strip().partition(" ")
    subject, words = subject.strip() or "it", relation.replace("_", " ")
    if relation in _WORDINGS:
        start = _WORDINGS[relation].format(subject)
    elif relation.endswith(_PREPOSITIONS) or relation.startswith("located_"):
        start = f"{subject} is {words}"
    else:
        start = f"the {words} of {subject} is"
    return f"{start[0].upper()}{start[1:]} @placeholder."


def _item(row: Row) -> ChoiceItem:
    query = as_phrase(row.cell("query" if "query" in row.cells else "question"), "the query")
    check_question(query)
    supports, candidates = unpacked(row.cell("supports")), unpacked(row.cell("candidates"))
    item = choice_item(row.id, supports, wikihop_question(query), candidates)
    if row.cell("answer") in (None, ""):
        return item
    answer = as_phrase(row.cell("answer"), "the answer")
    if answer not in item.options:
        raise InputError(f"the answer {brief(answer)} is not among the candidates")
    return replace(item, label=item.options.index(answer))
