"""Mends words that were broken at the end of a line."""

import re
from itertools import pairwise

# The second half moves up to the first, so that the lines stay as they were.
_BROKEN = re.compile(r"(?<![\w-])([\w-]*\w)-([\n\v])(\w[^\s]*+) ?")
_WORD = re.compile(r"\w++(?:-\w++)*+")
# Halves that show the hyphen to be the word's own, where the document does not.
_HEADS = "all half high ill long low non self short so well"
_TAILS = """based down free hour known level minute month off old party related scale
specific term time up week year"""
_COUNTS = """one two three four five six seven eight nine twelve twenty thirty forty fifty sixty
seventy eighty ninety"""
_NEAR_THE_EDGE = 4  # paragraphs
_AFTER_SUSPENDED = ("and", "or", "to")  # "pre- and post-operative"


def mend_hyphens(pages: list[str]) -> list[str]:
    """The hyphen goes, unless the document's other words or the halves say that it belongs."""
    whole = (_BROKEN.sub(" ", page).lower() for page in pages)
    words = {word for page in whole for word in _WORD.findall(page)}
    heads, tails = set(_HEADS.split()), set(_TAILS.split())
    halves = [each.group(1, 3) for page in pages for each in _BROKEN.finditer(page)]
    known = sum(f"{head}{rest}".lower().rstrip(".,;:") in words for head, rest in halves)
    lines = sum(page.count("\n") for page in pages)
    # Word and browsers break a line only at a hyphen that is already there, and so do it seldom.
    never_adds_one = lines > 100 and len(halves) < lines / 25 and known <= len(halves) / 10

    def belongs(head: str, tail: str) -> bool:
        if not (head[-1].isalpha() and tail[0].isalpha()) or head.isupper() != tail.isupper():
            return True
        capital = tail.istitle()
        head, tail = head.lower(), tail.lower()
        if f"{head}-{tail}" in words or head + tail in words:
            return f"{head}-{tail}" in words
        both_are_words = min(len(head), len(tail)) > 3 and {head, tail} <= words
        is_count = head in _COUNTS.split() and not tail.startswith(("teen", "ty"))
        is_adverb = len(head) > 6 and head.endswith("ly")
        common = is_count or is_adverb or head in heads or (tail in tails and len(head) > 2)
        return never_adds_one or capital or "-" in head or "-" in tail or both_are_words or common

    def mended(broken: re.Match[str]) -> str:
        head, line_end, rest = broken.groups()
        tail = _WORD.match(rest)[0]  # type: ignore[index]
        if tail in _AFTER_SUSPENDED and (head + tail).lower() not in words:
            return broken[0]
        line_goes_on = broken[0].endswith(" ")
        return f"{head}{'-' * belongs(head, tail)}{rest}{line_end * line_goes_on}"

    return [_BROKEN.sub(mended, page) for page in _with_halves_together(pages)]


def _with_halves_together(pages: list[str]) -> list[str]:
    """Bring the second half of a word back over a page break, and any footer and header."""
    split = [page.split("\n\n") for page in pages]
    for before, after in pairwise(split):
        ends = range(len(before))[-_NEAR_THE_EDGE:]
        end = next((at for at in ends if re.fullmatch("[a-z]-", before[at][-2:])), None)
        starts = range(len(after))[:_NEAR_THE_EDGE]
        start = next((at for at in starts if re.match(r"[a-z]\S*+ ", after[at])), None)
        if end is not None and start is not None:
            rest, _, after[start] = after[start].partition(" ")
            before[end] += f"\n{rest}"
    return ["\n\n".join(paragraphs) for paragraphs in split]
