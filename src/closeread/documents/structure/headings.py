"""Headings: marked as in Markdown, or told by their shape and their neighbours."""

import re
from dataclasses import replace
from itertools import pairwise

from closeread.documents.blocks import Block
from closeread.documents.structure.layout import Found, Layout
from closeread.text.lines import BULLET, NUMBER, STAMP, TIMED, Line, is_closed
from closeread.text.patterns import lazy_regex
from closeread.text.spans import Span

_HASHES = lazy_regex(r"(#{1,6})(?:\s+|(?<=##)(?=\w))")
_WIKI = lazy_regex(r"(={2,6})([^=]++)\1")
_UNDERLINE = lazy_regex(r"={3,}|-{3,}|~{5,}|\^{3,}")
_BOLD = lazy_regex(r"(\*\*|__)(?:(?!\1).)++\1:?")
_SECTION = lazy_regex(r"(?:(?P<roman>[IVX]{1,5})|[A-Z])\.(?:\s+(?=\S)|$)")
_TITLE_FIELD = lazy_regex(r"(?i)[\w -]{0,20}(?:post-?mortem|report|review|minutes|notes?|RCA):")
_NO_TITLE = lazy_regex(r"(?:Dear|Hi|Hello|Hey|I|We|He|She|They|It)\b")
_QUESTION = lazy_regex(r"(?:What|Where|Why|How|Who)\b.*\?$")
_ENDS_IN_STAMP = lazy_regex(rf"(?<!\w){STAMP}\W{{0,2}}$")
# Its last word is long, and what follows is no plural's "s": not "ACTIVE SIGMETs" or "AWS IAMRole".
_GLUED = lazy_regex(
    r"""(?:^|(?<=[.”"]\s))(?!(?:DEBUG|INFO|WARN|WARNING|ERROR|FATAL|CRITICAL)\ )
        (?:(?:[A-Z]{2,15}\ ){1,5}[A-Z]{5,15}?|[A-Z]{9,15}?)
        (?=[A-Z](?![sr]\b)[a-z]+[\s,]|As\s|(?<=ION|GHT)A\ [a-z\d])""",
    re.VERBOSE,
)
_LONGEST_TITLE, _MOST_WORDS = 100, 10


def unglued(lines: list[Line]) -> tuple[list[Line], frozenset[int]]:
    """Headings that lost their line ends get lines of their own: "HISTORY OF FLIGHTOn 3 May".

    The offsets are those at which the new lines start.
    """
    found, starts = [], set[int]()
    for line in lines:
        is_prose = not (TIMED.match(line.text) or "|" in line.text or "\t" in line.text)
        glued = _GLUED.finditer(line.text) if is_prose else ()
        cuts = {at for heading in glued for at in heading.span()}
        starts.update(line.start + at for at in cuts)
        if not cuts:
            found.append(line)
            continue
        for start, stop in pairwise(sorted({0, *cuts, len(line.text)})):
            text, at = line.text[start:stop].rstrip(), line.start + start
            own = replace(line, start=at, margin=at, indent=0, gap=1) if start else line
            found.append(replace(own, text=text, end=at + len(text)))
    return found, frozenset(starts)


def marked_heading(layout: Layout, index: int) -> Found | None:
    line = layout.lines[index]
    if (hashes := _HASHES.match(line.text)) and not BULLET.match(line.text):
        block = layout.block("heading", index, index + 1, level=len(hashes.group(1)))
        end = line.start + len(line.text.rstrip("#") if " #" in line.text[-7:] else line.text)
        return [_titled(layout, block, line.start + hashes.end(), end)], index + 1
    if wiki := _WIKI.fullmatch(line.text):
        block = layout.block("heading", index, index + 1, level=len(wiki.group(1)))
        return [_titled(layout, block, *(line.start + at for at in wiki.span(2)))], index + 1
    if not layout.follows(index + 1) or not _UNDERLINE.fullmatch(layout.lines[index + 1].text):
        return None
    plain = layout.plain[index]
    if layout.continues[index] or is_closed(plain.rstrip("?")) or not any(map(str.isalnum, plain)):
        return None
    if TIMED.match(plain) and layout.follows(index):  # the last line of a list, above a rule
        return None
    level = 1 if layout.lines[index + 1].text[0] == "=" else 2
    block = _titled(layout, layout.block("heading", index, index + 1, level=level), line.start)
    return [block, layout.block("furniture", index + 1, index + 2)], index + 2


def _titled(layout: Layout, block: Block, start: int, end: int | None = None) -> Block:
    """The heading, with sentences that leave out its number."""
    end = block.end if end is None else end
    words = layout.prose[start:end].lstrip()
    start = end - len(words)
    return replace(block, sentences=layout.sentences([(start + number_length(words), end)]))


def number_length(title: str) -> int:
    """The length of the "2.1 " or "B. " that opens a heading."""
    mark = None if TIMED.match(title) else _SECTION.match(title) or NUMBER.match(title)
    return mark.end() if mark else 0


def mark_titles(layout: Layout, blocks: list[Block], fixed: set[int]) -> list[Block]:
    """Make headings of the short lines that act as such, but for those that start at `fixed`."""
    body = [block for block in blocks if block.kind != "furniture"]
    words = [" ".join(layout.prose[block.start : block.end].split()) for block in body]
    titles = {}
    # A writer who marks headings marks them all, but for bold lines and labels.
    marks_them = sum(block.kind == "heading" for block in body) > 2
    for index, block in enumerate(body):
        if block.start in fixed or block.kind not in ("paragraph", "item", "field"):
            continue
        source = Span.of(layout.text, block.start, block.end)
        if marks_them and not (source.text.endswith((":", "**", "__")) or words[index].isupper()):
            continue
        if level := _level(source, body, words, index):
            heading = replace(block, kind="heading", level=level)
            titles[block.start] = _titled(layout, heading, block.start)
    return [titles.get(block.start, block) for block in blocks]


def _level(source: Span, body: list[Block], words: list[str], index: int) -> int:
    """0 for no heading. Levels follow custom: a title, then capitals, then the rest."""
    block, title = body[index], words[index]
    if not 0 < len(title) <= _LONGEST_TITLE or "\n" in source.text or index + 1 == len(body):
        return 0
    if _BOLD.fullmatch(source.text) and not title.endswith("."):
        return 2 if index else 1
    if section := _SECTION.match(title):
        is_title = section.end() == len(title) or title[-1] not in ".,;"
        # Sections seldom get past H, and "M. Oakeshott" signs a letter.
        signs = block.message > 0 and not _opens_body(body[index + 1], words, index + 1)
        is_initial = not section["roman"] and (title[0] > "H" or signs)
        is_answer = index > 0 and words[index - 1].startswith("Q.")
        return 0 if not is_title or is_initial or is_answer else 2 if section["roman"] else 3
    if number := NUMBER.match(title):
        is_title = title[-1] not in ".,;:?" and title[number.end()].isupper()
        is_timed = TIMED.match(title[number.end() :]) is not None
        return 3 if is_title and not is_timed and not _is_listed(words, index) else 0
    if block.kind == "field":
        return int(index == 0 and _TITLE_FIELD.match(title) is not None and not is_closed(title))
    if block.kind == "item" or (index and _dates_next(body[index - 1], words[index - 1])):
        return 0
    if index and body[index - 1].kind == body[index + 1].kind == "stamp":
        return 0
    if title.isupper() and title[-1] not in ".,;!" and sum(map(str.isalpha, title)) > 2:
        return 2 if index else 1
    if not _has_title_shape(title) or not _opens_body(body[index + 1], words, index + 1):
        return 0
    if index and body[index - 1].kind == "paragraph" and not is_closed(words[index - 1]):
        # The last of several short lines is one of a list, unless they are the document's first.
        return 2 if index < 3 and words[index - 1][-1:] != ":" and len(title.split()) < 4 else 0
    return 2 if index else 1


def _has_title_shape(title: str) -> bool:
    if not title[0].isupper() or _NO_TITLE.match(title) or len(title.split()) > _MOST_WORDS:
        return False
    if title[-1] == ":":
        return len(title.split()) <= 4 or _ENDS_IN_STAMP.search(title) is not None
    return _QUESTION.match(title) is not None or not (is_closed(title) or title[-1] in ",;")


def _opens_body(block: Block, words: list[str], index: int) -> bool:
    if block.kind != "paragraph":
        return block.kind != "message"
    if is_closed(words[index]) or len(words[index]) > _LONGEST_TITLE or words[index][-1:] == ":":
        return True
    return words[index - 1].endswith(":")


def _dates_next(block: Block, words: str) -> bool:
    """What stands below a time of day is what happened then, however short."""
    is_clock = re.search(r"\d:\d\d", words) is not None
    return is_clock and block.kind in ("stamp", "heading") and len(words) < 60


def _is_listed(words: list[str], index: int) -> bool:
    """Whether a neighbour has the next number or letter, or the same, as Markdown allows."""

    def rank(at: int) -> int | None:
        mark = NUMBER.match(words[at]) if 0 <= at < len(words) else None
        name = mark and (mark["number"] or mark["dotted"])
        if not name:
            return None
        return int(name) if name.isdigit() else 1000 + ord(name[-1])

    own = rank(index)
    return own is not None and (
        rank(index - 1) in (own - 1, own) or rank(index + 1) in (own, own + 1)
    )
