"""How alike two words are: by stem, derivation, initials, near-synonym or word embedding."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np

from closeread.arrays import Floats
from closeread.questions import synonyms
from closeread.text.patterns import lazy_regex
from closeread.text.spans import Span
from closeread.text.words import content_stems, stem

Embed = Callable[[Sequence[str]], Floats]  # words to unit vectors

SAME, DERIVED, SYNONYM = 1.0, 0.9, 0.75
_PART, _WITHOUT_PARTICLE = 0.7, 0.5
# Cosines at which word embeddings start to count, and count as much as they ever do.
_UNRELATED, _CLOSE, _MOST_BY_EMBEDDING = 0.3, 0.6, 0.65
_OPENING = 7  # letters
_TERM = lazy_regex(r"\w+(?:(?:-|(?<=\d)[.,:](?=\d))\w+)*")
_PARTICLES = frozenset(["up", "down", "out", "off", "back", "over", "away", "in", "on", "live"])
_PARTICLES |= {"aside", "into", "go", "way", "round", "know", "for", "apart", "behind"}
_MOVABLE = frozenset(["up", "down", "out", "off", "back", "away"])  # as in "rolled it back"
# Endings as the stemmer leaves them: "recoveri", "departur".
_ENDING = lazy_regex(r"(?<=\w{4})(?:at|it|ion|ment|[ae]nc|ur|ag|al|er|e)$|(?<=\w{5})eri$")
_NUMBERS = {"two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7"}
_NUMBERS |= {"eight": "8", "nine": "9", "ten": "10"}


@dataclass(frozen=True, slots=True)
class Term:
    """A word, with the keys under which it meets others."""

    span: Span
    stem: str  # without hyphens
    is_content: bool
    phrasal: str = ""  # its stem with its particle: "rollback" for "rolled it back"
    particle: int | None = None  # the number of that particle, if the pair has a sense of its own
    compounds: tuple[str, ...] = ()  # with the word on either side: "powerlin" for "power lines"

    @property
    def keys(self) -> tuple[str, ...]:
        return (self.stem, self.phrasal) if self.phrasal else (self.stem,)


def find_terms(text: str, start: int = 0, end: int | None = None) -> list[Term]:
    """The words of `text[start:end]`. A number such as "1.270.0" or "14:05" is one word."""
    found = list(_TERM.finditer(text, start, len(text) if end is None else end))
    lower = [one[0].lower().replace("-", "") for one in found]
    content = [_is_content(one[0]) for one in found]
    terms = []
    for index, word in enumerate(lower):
        phrasal, particle = "", None
        for other in range(index + 1, min(index + 5, len(lower))) if content[index] else ():
            if lower[other] in (_PARTICLES if other == index + 1 else _MOVABLE):
                joined = stem(stem(word) + lower[other])
                particle = other if joined in _groups() else None
                phrasal = joined if particle or other == index + 1 else ""
                break
        pairs = (n for n in (index - 1, index) if 0 <= n < len(lower) - 1)
        compounds = [stem(lower[n] + lower[n + 1]) for n in pairs if content[n] and content[n + 1]]
        span = Span(found[index][0], *found[index].span())
        key = _NUMBERS.get(word) or stem(word)
        terms.append(Term(span, key, content[index], phrasal, particle, tuple(compounds)))
    return terms


@lru_cache(maxsize=65536)
def _is_content(word: str) -> bool:
    return bool(content_stems(word)) or (word.isupper() and len(word) > 1)


def _parts(word: str) -> list[str]:
    """The stems within "post-operative", "nfs_share" or "SEV1"; none for a plain word."""
    parts = re.split(r"[-_]|(?<=[a-z]{3})(?=\d)", word)
    return [stem(part) for part in parts if len(parts) > 1 and part != "re"]


@lru_cache(maxsize=65536)
def _senses(key: str) -> list[str]:
    """What a technical word means by its form: an "-ectomy" is surgery, and a removal."""
    return [
        root(stem(sense))
        for form, senses in synonyms.FORMS.items()
        if re.search(form, key)
        for sense in senses.split()
    ]


def _key(listed: str) -> str:
    verb, _, particle = listed.partition("_")
    return stem(stem(verb) + particle) if particle else stem(verb.replace("-", ""))


def _numbered(table: str) -> dict[str, set[int]]:
    groups = defaultdict(set)
    for number, listed in enumerate(re.split("[;/]", table)):
        for word in listed.split():
            groups[_key(word)].add(number)
    return dict(groups)


@cache
def _groups() -> dict[str, set[int]]:
    return _numbered(synonyms.NEAR_SYNONYMS)


@cache
def _verbs() -> dict[str, str]:
    families = map(str.split, synonyms.DERIVATIONS.split(";"))
    return {stem(word): stem(family[0]) for family in families for word in family}


@lru_cache(maxsize=65536)
def root(key: str) -> str:
    """The same for the stems of "removal" and "removed", or "denial" and "denied"."""
    short = _ENDING.sub("", _verbs().get(key, key))
    return short[:-1] if len(short) > 4 and short[-1] in (short[-2], "i") else short


@cache
def _by_root(table: str) -> dict[str, set[int]]:
    groups: dict[str, set[int]] = defaultdict(set)
    for key, numbers in _numbered(table).items():
        groups[root(key)] |= numbers
    return dict(groups)


def _listed(keys: Sequence[str], table: str) -> set[int]:
    roots = [root(key) for key in keys]
    if table is synonyms.NEAR_SYNONYMS:
        roots += [sense for key in keys for sense in _senses(key)]
    return {number for one in roots for number in _by_root(table).get(one, ())}


def are_opposite(one: Term, other: Term) -> bool:
    sides = _listed(other.keys, synonyms.OPPOSITES)
    return any(side ^ 1 in sides for side in _listed(one.keys, synonyms.OPPOSITES))


def are_alike(words: str, others: str) -> bool:
    """Whether two phrases share a content word, or have near-synonyms."""
    ours, theirs = (
        {way for term in find_terms(text) if term.is_content for way in _ways(term.keys)}
        for text in (words, others)
    )
    return not ours.isdisjoint(theirs)


class Lexicon:
    """The distinct words of a case, to compare a question's words with."""

    def __init__(self, terms: Sequence[Term], embed: Embed | None) -> None:
        distinct: dict[tuple[str, tuple[str, ...]], int] = {}
        self._numbers = np.array(
            [distinct.setdefault((_folded(t), t.keys), len(distinct)) for t in terms], np.int64
        )
        self._embed, self._words = embed, [word for word, _ in distinct]
        self._initials = "".join(t.span.text[0].upper()[0] if t.is_content else " " for t in terms)
        # The distinct words under each kind of key, and the terms under each compound or capitals.
        self._having: dict[tuple[str, object], list[int]] = defaultdict(list)
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, term in enumerate(terms):
            for key in (*term.compounds, *[term.span.text] * term.span.text.isupper()):
                self._places[key].append(place)
        for (word, keys), number in distinct.items():
            for way in _ways(keys):
                self._having[way].append(number)
            for part in _parts(word):
                self._having["part", root(part)].append(number)
            for side in _listed(keys, synonyms.OPPOSITES):
                self._having["side", side].append(number)

    @cached_property
    def _vectors(self) -> Floats:
        assert self._embed is not None
        return self._embed(self._words)

    def likeness(self, term: Term) -> Floats:
        """From 0 to 1, for each of the terms that the lexicon was made of."""
        alike = np.zeros(len(self._words), np.float32)
        if self._embed and term.span.text.islower():
            cosines = self._vectors @ self._embed([term.span.text])[0]
            alike = np.clip((cosines - _UNRELATED) / (_CLOSE - _UNRELATED), 0, 1)
            alike *= _MOST_BY_EMBEDDING
        for side in _listed(term.keys, synonyms.OPPOSITES):
            alike[self._having.get(("side", side ^ 1), [])] = 0
        levels = [
            *_ways(term.keys if term.particle is None else [term.phrasal]).items(),
            (("root", root(term.stem)), _WITHOUT_PARTICLE),
            (("part", root(term.stem)), _PART),
            *((("root", root(part)), _PART) for part in _parts(term.span.text.lower())),
            *((("stem", compound), SAME) for compound in term.compounds),
        ]
        for key, level in levels:
            numbers = self._having.get(key, [])
            alike[numbers] = np.maximum(alike[numbers], level)
        by_term: Floats = alike[self._numbers]
        by_term[self._places.get(term.stem, [])] = SAME
        return by_term

    def abbreviated(self, initials: str) -> list[int]:
        """The terms that are these capitals, such as "ICU"."""
        return self._places.get(initials, [])

    def spelled_out(self, initials: str) -> list[slice]:
        """The runs of terms that have these initials."""
        return [slice(*run.span()) for run in re.finditer(re.escape(initials), self._initials)]


def _ways(keys: Sequence[str]) -> dict[tuple[str, object], float]:
    """Each way in which a word with these keys can meet another, and how alike that makes them."""
    ways: dict[tuple[str, object], float] = {}
    for key in keys:
        ways |= {("stem", key): SAME, ("root", root(key)): DERIVED}
    if len(keys[0]) >= _OPENING and keys[0].isalpha():  # "laparoscopy" and "laparoscopic"
        ways["opening", keys[0][:_OPENING]] = SYNONYM
    return ways | {("group", one): SYNONYM for one in _listed(keys, synonyms.NEAR_SYNONYMS)}


def _folded(term: Term) -> str:
    return term.span.text.lower() if term.is_content else ""
