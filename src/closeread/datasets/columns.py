"""What the columns of a table mean, from the names that people give them."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_lowercase

from closeread.errors import InputError

# Names without case, spaces or punctuation. A later group counts only if no earlier one is there.
# docs/formats.md lists them all, since it promises that other columns are ignored.
_NAMES = {
    "passage": (
        "passage context article passagetext contexttext articletext",
        "text fact story paragraph passages contexts supports documenttext",
        "document body content",
    ),
    "text": ("text",),  # of a document; without such a column, the passage's serves
    "question": ("question questiontext", "query prompt q"),
    "questions": ("questions",),
    "options": ("options choices candidates answeroptions answerchoices alternatives endings",),
    "answer": (
        "label labels goldlabel answerindex answeridx correctindex labelindex answerkey",
        "answer answers correct correctanswer correctanswers correctoption correctchoice gold "
        "goldanswer goldanswers rightanswer answertext answerwords expectedanswer",
        "events",
    ),
    "offsets": ("offsets answeroffsets answerspans",),
    "start": ("answerstart",),
    "end": ("answerend",),
    "id": ("id", "questionid qid itemid rowid uid"),
    "passage_id": ("passageid", "contextid articleid documentid docid"),
    "cluster": ("cluster clusterid",),
    "date": ("date", "documentdate"),
    "order": ("order",),
}
# These hold the passage itself. An `article` may be a stock number, and a `context` a category.
_SURE_PASSAGE = ("passage", "text", "passagetext", "contexttext", "articletext", "documenttext")
_OPTION = re.compile(r"(option|opt|choice|answer|ans|candidate|ending|alternative|)(\d{1,3}|[a-z])")


@dataclass(frozen=True)
class Columns:
    roles: dict[str, tuple[str, ...]]  # the names that claim each role
    options: tuple[str, ...]  # one column an option, in order
    options_from_zero: bool
    options_problem: str | None
    unknown: tuple[str, ...]

    def __contains__(self, role: str) -> bool:
        return role in self.roles

    def name(self, role: str) -> str | None:
        names = self.roles.get(role, ())
        if len(names) > 1:
            raise InputError(f"both '{names[0]}' and '{names[1]}' could be the {role}; rename one")
        return names[0] if names else None

    @property
    def has_options(self) -> bool:
        return bool(self.options) or "options" in self

    @property
    def has_question(self) -> bool:
        return "question" in self or "questions" in self


def plain_name(name: str) -> str:
    """The same for "Option A", "option_a" and "Option A (required)"."""
    name = re.sub(r"\([^()]{2,}\)", "", unicodedata.normalize("NFKC", name))
    return re.sub(r"[\W_]+", "", name).casefold()


@lru_cache(maxsize=64)
def find_columns(names: tuple[str, ...]) -> Columns:
    plain = {name: plain_name(name) for name in names}
    roles = {}
    for role, groups in _NAMES.items():
        claims = (tuple(n for n in names if plain[n] in group.split()) for group in groups)
        if claim := next(filter(None, claims), None):
            roles[role] = claim
    if "passage" in roles:
        if plain[roles["passage"][0]] not in _SURE_PASSAGE:
            rivals = " ".join(_NAMES["passage"]).split()
            roles["passage"] = tuple(name for name in names if plain[name] in rivals)
        roles.setdefault("text", roles["passage"])
    taken = {name for claim in roles.values() for name in claim}

    families: dict[str, list[tuple[int, str]]] = {}
    for name in names:
        if name not in taken and (match := _OPTION.fullmatch(plain[name])):
            prefix, mark = match.groups()
            place = int(mark) if mark.isdigit() else ascii_lowercase.index(mark) + 1
            if prefix or place <= 10:  # A bare "x" or "n" is something else.
                families.setdefault(prefix, []).append((place, name))
    options = max(families.values(), key=len) if families else []
    options.sort()
    lone = plain[options[0][1]] if len(options) == 1 else ""
    if lone == "a" and "q" in plain.values():
        roles.setdefault("answer", (options.pop()[1],))
    elif len(lone) == 1 or lone.endswith("s"):  # `answers` beside `label` is not "answer S".
        options = []
    answered_by_events = "answer" in roles and plain[roles["answer"][0]] == "events"
    if answered_by_events and (options or "options" in roles):
        del roles["answer"]
    places = [place for place, _ in options]
    in_sequence = places in (list(range(len(places))), list(range(1, len(places) + 1)))
    option_names = tuple(name for _, name in options)
    listed = ", ".join(option_names)
    return Columns(
        roles=roles,
        options=option_names,
        options_from_zero=places[:1] == [0],
        options_problem=None if in_sequence else f"the option columns skip or repeat: {listed}",
        unknown=tuple(name for name in names if name not in taken and name not in option_names),
    )
