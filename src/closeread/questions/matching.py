"""How well each entry fits some words: by its wording, and by the extractive reader."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from closeread.arrays import Floats, sigmoid
from closeread.chronology.chronology import Chronology
from closeread.chronology.mentions import Mention
from closeread.chronology.results import Entry
from closeread.english.phrases import subject_words
from closeread.extractive.reader import ExtractiveReader
from closeread.questions.index import Index, Search, is_light
from closeread.text.patterns import lazy_regex
from closeread.timex.gregorian import MONTHS

_PASSAGES = 30  # whose mentions are compared word by word
# Of those, how many the extractive reader weighs, and how many more if none has settled it.
_FIRST_READING, _SECOND_READING, _SETTLED = 6, 10, 0.9
# What a word counts for outside the mention's own clause: in its sentence, in the sentence
# before, and where another mention of the entry has it.
_IN_PASSAGE, _JUST_BEFORE, _ELSEWHERE = 0.7, 0.35, 0.6
_HEAD, _READER, _ODDS_SCALE = 0.25, 0.4, 3.0
_NAMES_ALONE, _DATED = 0.2, 0.08
_BACKGROUND = lazy_regex(r"\b(?:after|before|during|since|until|following|prior to)(?: \S+){0,2} $")


@dataclass(frozen=True, kw_only=True)
class Match:
    entry: Entry
    mention: Mention
    wording: float  # the share of the phrase's words that stand with the mention
    head: float = 0.0  # how like the mention's own word is to one of them
    fit: float = 0.0  # that, with the extractive reader's opinion
    score: float = 0.0  # that, with how well the mention tells the event


class Matcher:
    def __init__(
        self, chronology: Chronology, index: Index, reader: ExtractiveReader, *, weighs: bool = True
    ) -> None:
        """Without `weighs`, the extractive reader has no say in which entry fits."""
        self._weighs = weighs
        self.chronology, self.index, self.reader = chronology, index, reader
        self.places = {entry.id: place for place, entry in enumerate(chronology.entries)}
        self._terms: dict[Mention, int] = {}
        self._mentions: dict[int, list[Mention]] = defaultdict(list)  # by passage
        for mention in chronology.entry_of:
            term = index.term_at(mention.document.source, mention.span.start)
            if term is not None:
                self._terms[mention] = term
                self._mentions[index.passage_of(term)].append(mention)

    def passage_of(self, mention: Mention) -> int:
        return self.index.passage_of(self._terms.get(mention, 0))

    def matches(self, words: str, *, asked: str | None = None, real: bool = True) -> list[Match]:
        """The entries that may be meant, each by its best mention, the best first."""
        search = self.index.search(words)
        if not search.terms or not self._mentions:
            return []
        scores = search.scores
        ranked = [n for n in np.argsort(-scores, kind="stable").tolist() if n in self._mentions]
        mentions = [one for number in ranked[:_PASSAGES] for one in self._mentions[number]]
        covered = {mention: self._covered(search, mention) for mention in mentions}
        pooled: dict[str, Floats] = {}
        for mention, own in covered.items():
            name = self.chronology.entry_of[mention].id
            pooled[name] = np.maximum(own, pooled.get(name, 0))
        question = asked or f"When was {words}?"
        odds = self._odds(question, ranked[:_FIRST_READING])
        if max(scores[n] + _READER * chance for n, chance in odds.items()) < _SETTLED:
            odds |= self._odds(question, ranked[_FIRST_READING:][:_SECOND_READING])
        dates = _date_words(search)
        best: dict[str, Match] = {}
        for mention, own in covered.items():
            entry = self.chronology.entry_of[mention]
            shares = np.maximum(own, _ELSEWHERE * pooled[entry.id])
            if dates and not entry.guessed:  # "the August 17 judgment"
                shares[[row for row, word in dates.items() if word in entry.when.split()]] = 1
            wording, chance = float(search.weights @ shares), odds.get(self.passage_of(mention), 0)
            fit = wording + _READER * chance
            if _lacks_the_event(search, own):
                fit -= _NAMES_ALONE * (1 - chance)
            head = self._head(search, mention)
            score = fit + _HEAD * head + _prior(entry, mention, real)
            if entry.id not in best or score > best[entry.id].score:
                best[entry.id] = Match(
                    entry=entry, mention=mention, wording=wording, head=head, fit=fit, score=score
                )
        return sorted(best.values(), key=lambda match: (-match.score, self.places[match.entry.id]))

    def wording(self, search: Search, mention: Mention) -> float:
        """The share of the words searched for that stand with one mention."""
        return float(search.weights @ self._covered(search, mention)) if search.terms else 0

    def _odds(self, question: str, passages: Sequence[int]) -> dict[int, float]:
        """Each passage gets a made-up date, so that an undated one can answer "when" too."""
        if not (passages and self._weighs):
            return dict.fromkeys(passages, 0.5)
        excerpt = self.index.excerpt(passages)
        parts = [f"On May {day}, {text}" for day, text in enumerate(excerpt.texts, start=1)]
        chances = sigmoid(self.reader.weigh(question, parts) / _ODDS_SCALE)
        return dict(zip(sorted(passages), chances.tolist(), strict=True))

    def _covered(self, search: Search, mention: Mention) -> Floats:
        """How far each word of the phrase is found at the mention."""
        number = self.passage_of(mention)
        terms = self.index.passages[number].terms
        own = _own_words(mention)
        starts = [self.index.terms[term].span.start for term in terms]
        nearness = np.array([1.0 if start in own else _IN_PASSAGE for start in starts])
        nearness -= 0.004 * np.minimum(np.abs(np.array(terms) - self._terms[mention]), 40)
        covered: Floats = (search.likeness[:, terms.start : terms.stop] * nearness).max(1)
        if number and self.index.passages[number - 1].document is mention.document:
            covered = np.maximum(covered, _JUST_BEFORE * search.by_passage[:, number - 1])
        return covered

    def _head(self, search: Search, mention: Mention) -> float:
        """How like the mention's own word is to a weighty word of the phrase."""
        weights = np.sqrt(search.weights / search.weights.max())
        return float((search.likeness[:, self._terms[mention]] * weights).max())


def _own_words(mention: Mention) -> set[int]:
    """The offsets of the words of its clause, with the subject that the clause shares."""
    if mention.statement is None:
        return {mention.span.start}
    parse, clause = mention.statement.parse, mention.statement.clause
    return {parse.words[n].span.start for n in (*clause.words, *subject_words(parse, clause))}


def _date_words(search: Search) -> dict[int, str]:
    """The months, days and years of a phrase that names a month, as an entry's `when` has them."""
    words = dict(enumerate(term.span.text for term in search.terms))
    months = {row: word[:3] for row, word in words.items() if word in MONTHS}
    return months and months | {row: word for row, word in words.items() if word.isdigit()}


def _lacks_the_event(search: Search, covered: Floats) -> bool:
    """Whether only names are found: "Ann Lee" of "Ann Lee had surgery"."""
    common = [term.span.text.islower() and not is_light(term) for term in search.terms]
    return any(common) and covered[common].max() < _JUST_BEFORE + 0.05


def _prior(entry: Entry, mention: Mention, real: bool) -> float:
    """An event is best taken where it is told and dated, not where it is referred to."""
    statement, start = mention.statement, mention.span.start
    is_head = statement is None or statement.head is mention
    is_background = _BACKGROUND.search(mention.document.text[max(start - 40, 0) : start].lower())
    return (
        0.08 * entry.key
        + _DATED * (entry.dated_by not in (None, "bounded"))
        + 0.03 * is_head
        - 0.1 * bool(is_background)
        - 0.1 * bool(statement and statement.block.kind == "heading")
        - 0.2 * (real and mention.status not in ("happened", "ongoing"))
    )
