"""How alike two words are: by stem, derivation, initials, near-synonym or word embedding."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np

from closeread.arrays import Floats
from closeread.encoder.pretrained import Pretrained
from closeread.questions import synonyms
from closeread.runtime.base import Base
from closeread.text.spans import Span
from closeread.text.words import content_stems, stem

SAME, DERIVED, SYNONYM = 1.0, 0.9, 0.75
# Cosines at which word embeddings start to count, and count as much as they ever do.
_UNRELATED, _CLOSE, _MOST_BY_EMBEDDING = 0.3, 0.6, 0.65
# Unlike the encoder's words, it keeps "1.270.0", "20,000" and "14:05" whole.
_TERM = re.compile(r"\w+(?:(?:-|(?<=\d)[.,:](?=\d))\w+)*")
_PARTICLES = frozenset(["up", "down", "out", "off", "back", "over", "away", "in", "on", "live"])
_PARTICLES |= {"aside", "into", "go", "way", "round", "know", "for"}
_MOVABLE = frozenset(["up", "down", "out", "off", "back", "away"])  # as in "rolled it back"
_ENDING = re.compile(r"(?<=\w{4})(?:ation|ition|ion|ment|ance|ence|ure|ery|age|al|at|ing|ed|er|e)$")
_NUMBERS = dict(enumerate(["two", "three", "four", "five", "six", "seven", "eight", "nine"], 2))


@dataclass(frozen=True, slots=True)
class Term:
    """A word, with every key under which it is the same as another."""

    span: Span
    stem: str
    keys: frozenset[str]
    is_content: bool
    particle: int | None = None  # the number of the term that makes a phrasal verb with it


def find_terms(text: str, start: int = 0, end: int | None = None) -> list[Term]:
    found = list(_TERM.finditer(text, start, len(text) if end is None else end))
    lower = [one[0].lower() for one in found]
    content = [_is_content(one[0]) for one in found]
    terms = []
    for index, word in enumerate(lower):
        keys, particle = set(_keys(word)), None
        if found[index][0].isupper() and 1 < len(word) < 6:
            keys.add(found[index][0])
        for other in range(index + 1, min(index + 5, len(lower))):
            if lower[other] in (_PARTICLES if other == index + 1 else _MOVABLE):
                joined = stem(stem(word) + lower[other])
                if content[index] and (other == index + 1 or joined in _groups()):
                    keys.add(joined)
                    particle = other if joined in _groups() else None
                break
        span = Span(found[index][0], *found[index].span())
        terms.append(Term(span, stem(word), frozenset(keys), content[index], particle))
    return terms


@lru_cache(maxsize=65536)
def _is_content(word: str) -> bool:
    return bool(content_stems(word)) or (word.isupper() and len(word) > 1)


@lru_cache(maxsize=65536)
def _keys(word: str) -> tuple[str, ...]:
    parts = re.split(r"[-_]|(?<=[a-z]{3})(?=\d)", word)
    keys = [stem(word), stem("".join(parts)), *(stem(part) for part in parts if part != "re")]
    keys += [str(number) for number, name in _NUMBERS.items() if name == word]
    return tuple(keys)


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


def _listed(keys: frozenset[str], table: str) -> set[int]:
    return {number for key in keys for number in _by_root(table).get(root(key), ())}


def are_opposite(one: Term, other: Term) -> bool:
    sides = _listed(other.keys, synonyms.OPPOSITES)
    return any(side ^ 1 in sides for side in _listed(one.keys, synonyms.OPPOSITES))


class Embeddings:
    """The base encoder's word embeddings. Only the rows that are asked for are read."""

    def __init__(self, base: Base) -> None:
        self.base = base

    @cached_property
    def _mean(self) -> Floats:
        count = self.base.config.vocabulary_size
        mean: Floats = self._rows(range(0, count, count // 256 + 1)).mean(0)
        return mean

    @cached_property
    def _weights(self) -> Pretrained:
        return Pretrained(self.base.weights_file())

    def _rows(self, tokens: Sequence[int]) -> Floats:
        return self._weights.rows("word_embeddings", tokens)

    def __call__(self, words: Sequence[str]) -> Floats:
        """Unit vectors. A word of several tokens gets zeros: its pieces say little of its sense."""
        pieces = [self.base.vocabulary.encode(" " + word) for word in words]
        whole = [n for n, word in enumerate(words) if len(pieces[n]) == 1 and word.isalpha()]
        vectors = np.zeros((len(words), self.base.config.width), np.float32)
        if whole:
            rows = self._rows([pieces[number][0] for number in whole]) - self._mean
            vectors[whole] = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-6)
        return vectors


class Lexicon:
    """The distinct words of a case, to compare a question's words with."""

    def __init__(self, terms: Sequence[Term], embeddings: Embeddings | None) -> None:
        distinct: dict[tuple[str, frozenset[str]], int] = {}
        self.numbers = np.array(
            [distinct.setdefault((_folded(t), t.keys), len(distinct)) for t in terms], np.int64
        )
        self._initials = "".join(t.span.text[0].upper()[0] if t.is_content else " " for t in terms)
        self._embeddings, self._words = embeddings, [word for word, _ in distinct]
        self._having: dict[object, list[int]] = defaultdict(list)
        for (_, keys), number in distinct.items():
            for key in keys:
                self._having[key].append(number)
                self._having["root", root(key)].append(number)
                self._having["opening", key[:6]].append(number)
            for table in (synonyms.NEAR_SYNONYMS, synonyms.OPPOSITES):
                for listed in _listed(keys, table):
                    self._having[table is synonyms.OPPOSITES, listed].append(number)

    @cached_property
    def _vectors(self) -> Floats:
        assert self._embeddings is not None
        return self._embeddings(self._words)

    def likeness(self, term: Term) -> Floats:
        """From 0 to 1, for each of the terms that the lexicon was made of."""
        alike = np.zeros(len(self._words), np.float32)
        if self._embeddings and term.span.text.islower():
            cosines = self._vectors @ self._embeddings([term.span.text])[0]
            alike = np.clip((cosines - _UNRELATED) / (_CLOSE - _UNRELATED), 0, 1)
            alike *= _MOST_BY_EMBEDDING
        for side in _listed(term.keys, synonyms.OPPOSITES):
            alike[self._having.get((True, side ^ 1), [])] = 0
        phrasal = frozenset(term.keys - set(_keys(term.span.text.lower())))
        keys = phrasal if term.particle is not None else term.keys
        levels: list[tuple[object, float]] = [
            *((("opening", key[:6]), SYNONYM) for key in keys if len(key) > 5 and key.isalpha()),
            *(((False, listed), SYNONYM) for listed in _listed(keys, synonyms.NEAR_SYNONYMS)),
            *((("root", root(key)), DERIVED if key in keys else 0.5) for key in term.keys),
            *((key, SAME) for key in keys),
        ]
        for key, level in levels:
            numbers = self._having.get(key, [])
            alike[numbers] = np.maximum(alike[numbers], level)
        result: Floats = alike[self.numbers]
        return result

    def having(self, key: str) -> Floats:
        """1 for each term with this key, such as the initials "ICU"."""
        return np.isin(self.numbers, self._having.get(key, [])).astype(np.float32)

    def spelled_out(self, initials: str) -> list[slice]:
        """The runs of terms that have these initials."""
        return [slice(*run.span()) for run in re.finditer(re.escape(initials), self._initials)]


def _folded(term: Term) -> str:
    return term.span.text.lower() if term.is_content else ""
