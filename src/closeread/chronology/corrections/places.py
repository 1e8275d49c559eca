"""Find a correction's words again in documents that may have been edited since.

A place is a text quote selector, as in the W3C's Web Annotation model: exact words, with some of
the text on each side. Offsets would not survive an edit, nor an entry's id a new model.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from closeread.documents.sources import UNNAMED
from closeread.errors import InputError

# Characters kept on each side: the fewest that tell the words from their other occurrences.
_CONTEXT_LENGTHS = (24, 48, 96, 192)


@dataclass(frozen=True, kw_only=True)
class Place:
    """Words of a document. Any run of white space is one space, so lines may be wrapped anew."""

    source: str
    words: str
    prefix: str = ""
    suffix: str = ""
    copies: int = 1  # how often the document had these words
    # Where a side does not tell the words from their twins: (n, of how many), counting from 1.
    occurrence: tuple[int, int] | None = None


@dataclass(frozen=True)
class Location:
    source: str
    start: int
    end: int


class PlaceNotFoundError(InputError):
    """The documents no longer hold a place's words, or not in one certain spot."""


class PlaceFinder:
    """Turns locations in some documents into places, and places into locations."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts = texts
        self._folded: dict[str, _Folded] = {}

    def describe(self, location: Location) -> Place:
        """The place that `find` will turn back into `location`, less any space at its ends."""
        if location.source not in self._texts:
            raise InputError(f"no document is named {location.source!r}")
        if not 0 <= location.start <= location.end <= len(self._texts[location.source]):
            raise InputError(f"{location.start} to {location.end} lies outside the document")
        folded = self._fold(location.source)
        text = folded.text
        start, end = folded.inward(location.start), folded.inward(location.end)
        words = text[start:end].strip()
        if not words:
            raise InputError("a correction needs some words of the document")
        start = text.index(words, start)
        end = start + len(words)
        others = [at for at in _occurrences(text, words) if at != start]
        prefixes = [text[max(0, start - length) : start] for length in _CONTEXT_LENGTHS]
        suffixes = [text[end : end + length] for length in _CONTEXT_LENGTHS]
        own_prefixes = (p for p in prefixes if not any(_follows(text, at, p) for at in others))
        own_suffixes = (
            s for s in suffixes if not any(_precedes(text, at + len(words), s) for at in others)
        )
        prefix, suffix = next(own_prefixes, None), next(own_suffixes, None)
        place = Place(
            source=location.source,
            words=words,
            prefix=prefixes[0] if prefix is None else prefix,
            suffix=suffixes[0] if suffix is None else suffix,
            copies=len(others) + 1,
        )
        if prefix is not None and suffix is not None:
            return place
        twins = [at for at, sides in _matches(text, place) if sides == 2]
        return replace(place, occurrence=(twins.index(start) + 1, len(twins)))

    def find(self, place: Place) -> Location:
        """The words must be unchanged, and so must the text on one side of them at least."""
        source = self._source(place.source)
        folded = self._fold(source)
        name = "the text" if source == UNNAMED else source
        matches = list(_matches(folded.text, place))
        if not matches:
            raise PlaceNotFoundError(f"its words are no longer in {name}")
        number, count = place.occurrence or (1, 1)
        # When one copy of the words is deleted, the next may slide up against its context.
        fewer = len(matches) < place.copies
        needed = 2 if fewer or place.occurrence else max(1, *(sides for _, sides in matches))
        best = [at for at, sides in matches if sides == needed]
        if not best:
            raise PlaceNotFoundError(f"{name} has its words, but the text around them is different")
        if len(best) != count or (fewer and place.occurrence):
            raise PlaceNotFoundError(
                f"{name} has changed, and which of the places with its words is meant is not clear"
            )
        start = best[number - 1]
        last = start + len(place.words) - 1
        return Location(source, folded.outward(start), folded.outward(last) + 1)

    def _source(self, saved: str) -> str:
        """A file has a longer or shorter name as it is dropped on the page or given by path."""
        if saved in self._texts:
            return saved
        fits = [source for source in self._texts if _same_file(source, saved)]
        if len(fits) > 1:
            raise PlaceNotFoundError(f"several documents are named {saved}")
        if not fits:
            raise PlaceNotFoundError(f"{saved} is not among the documents")
        return fits[0]

    def _fold(self, source: str) -> "_Folded":
        if source not in self._folded:
            self._folded[source] = _Folded(self._texts[source])
        return self._folded[source]


class _Folded:
    """A text with each run of white space as one space, and the way between the two offsets."""

    def __init__(self, original: str) -> None:
        self.text = re.sub(r"\s+", " ", original)
        self._outer, self._inner = [0], [0]  # where the two texts are in step again
        for run in re.finditer(r"\s{2,}", original):
            self._inner.append(self._inner[-1] + run.start() - self._outer[-1] + 1)
            self._outer.append(run.end())

    def inward(self, offset: int) -> int:
        step = bisect_right(self._outer, offset) - 1
        inner = self._inner[step] + offset - self._outer[step]
        return min(inner, self._inner[step + 1]) if step + 1 < len(self._inner) else inner

    def outward(self, offset: int) -> int:
        step = bisect_right(self._inner, offset) - 1
        return self._outer[step] + offset - self._inner[step]


def _occurrences(text: str, words: str) -> Iterator[int]:
    at = text.find(words)
    while at >= 0:
        yield at
        at = text.find(words, at + 1)


def _matches(text: str, place: Place) -> Iterator[tuple[int, int]]:
    """Each offset of the words, with how many of the two sides are as they were."""
    for at in _occurrences(text, place.words):
        end = at + len(place.words)
        yield at, _follows(text, at, place.prefix) + _precedes(text, end, place.suffix)


def _follows(text: str, at: int, prefix: str) -> bool:
    """A side that is cut short stood at the text's edge, and says little anywhere else."""
    if len(prefix) < _CONTEXT_LENGTHS[0]:
        return at <= _CONTEXT_LENGTHS[0] and text[:at].lstrip() == prefix.lstrip()
    return text.endswith(prefix, 0, at)


def _precedes(text: str, at: int, suffix: str) -> bool:
    if len(suffix) < _CONTEXT_LENGTHS[0]:
        return len(text) - at <= _CONTEXT_LENGTHS[0] and text[at:].rstrip() == suffix.rstrip()
    return text.startswith(suffix, at)


def _same_file(a: str, b: str) -> bool:
    """Whether one path ends with the other. A text without a name may be any file."""
    parts = [reversed(re.split(r"[\\/]", path)) for path in (a, b)]
    return UNNAMED in (a, b) or all(x == y for x, y in zip(*parts, strict=False))
