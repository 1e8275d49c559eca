"""Finding the entry that a phrase of a question means, or that there is none."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from closeread.chronology.mentions import Mention
from closeread.questions.matching import Match, Matcher
from closeread.questions.ordinals import by_ordinal, ordinal_in
from closeread.questions.queries import Phrase

_PRESENT = 0.65  # the least `Match.fit` of an event that is there
_CLOSE = 0.8
_RIVAL = 0.15  # below the best score
_AS_GOOD = 0.25  # below the best wording
_MOST_RIVALS = 5


@dataclass(frozen=True)
class Found:
    phrase: Phrase
    best: Match | None
    rivals: list[Match] = field(default_factory=list)  # the likeliest first

    @property
    def is_loose(self) -> bool:
        return self.best is not None and 0 < self.best.fit < _CLOSE


@dataclass(frozen=True)
class Finder:
    """`picked` has a mention of each entry that the user says is meant."""

    matcher: Matcher
    picked: Sequence[Mention] = ()

    def find(self, phrase: Phrase, *, asked: str | None = None, real: bool = True) -> Found:
        """`asked` is the question, if it asks when. With `real`, what took place is preferred."""
        return self._corrected([self._find(phrase, asked, real)])[0]

    def find_all(self, phrases: Sequence[Phrase], *, real: bool = True) -> list[Found]:
        """Two phrases of one question mean two entries, wherever a second one fits."""
        found = [self._find(phrase, None, real) for phrase in phrases]
        entries = [one.best.entry for one in found if one.best]
        if len(found) == len(entries) == 2 and entries[0] is entries[1]:
            found = _apart(found)
        return self._corrected(found)

    def _find(self, phrase: Phrase, asked: str | None, real: bool) -> Found:
        matches = self.matcher.matches(phrase.text, asked=asked, real=real)
        if not matches or max(match.fit for match in matches[:3]) < _PRESENT:
            return Found(phrase, None)
        if phrase.beside:
            matches = self._beside(phrase, matches)
        best = by_ordinal(phrase.text, matches, self.matcher.places)
        least = min(matches[0].score, (best or matches[0]).score) - _RIVAL
        rivals = [match for match in matches if match is not best and match.score >= least]
        return Found(phrase, best, rivals[:_MOST_RIVALS])

    def _beside(self, phrase: Phrase, matches: list[Match]) -> list[Match]:
        assert phrase.beside is not None
        direction, other = phrase.beside
        landmark = self._find(other, None, True).best
        if landmark is None:
            return matches
        chronology = self.matcher.chronology
        relations = chronology.relations(chronology.event(landmark.entry))

        def moved(match: Match) -> Match:
            verdict = relations.get(chronology.event(match.entry))
            lies_so = verdict is not None and verdict.relation == direction
            return replace(match, score=match.score + 2 * _RIVAL * lies_so)

        return sorted(map(moved, matches), key=lambda match: -match.score)

    def _corrected(self, found: list[Found]) -> list[Found]:
        """Each picked entry goes to the phrase that it fits best, or else to the first free one."""
        free = list(range(len(found)))
        for mention in self.picked[: len(found)]:
            searches = [self.matcher.index.search(one.phrase.text) for one in found]
            entry = self.matcher.chronology.entry_of[mention]
            number = max(free, key=lambda n: self.matcher.wording(searches[n], mention))
            free.remove(number)
            was = found[number]
            others = [one for one in (was.best, *was.rivals) if one and one.entry is not entry]
            picked = Match(entry=entry, mention=mention, wording=1, fit=1, score=1)
            found[number] = Found(was.phrase, picked, others)
        return found


def dated(found: Found) -> Found:
    """Of an event told twice and not joined, the telling that has a date."""
    best = found.best
    if best is None or not best.entry.guessed or ordinal_in(found.phrase.text) not in (None, 1):
        return found
    for rival in found.rivals:
        is_alike = rival.head >= best.head - _AS_GOOD and rival.wording >= best.wording - _AS_GOOD
        if is_alike and not rival.entry.guessed and rival.entry.status == best.entry.status:
            others = [one for one in found.rivals if one is not rival]
            return Found(found.phrase, rival, [best, *others])
    return found


def _apart(found: list[Found]) -> list[Found]:
    """Of two phrases that took one entry, the one that loses less takes its next best."""
    losses = [
        one.best.score - one.rivals[0].score if one.best and one.rivals else float("inf")
        for one in found
    ]
    number = losses.index(min(losses))
    moved = found[number]
    if moved.best and moved.rivals:
        found[number] = Found(moved.phrase, moved.rivals[0], [moved.best, *moved.rivals[1:]])
    return found
