"""Blanking out what is no language, so that offsets stay as they are."""

import re
from collections.abc import Iterable

from closeread.documents.blocks import Block
from closeread.text.lines import LINE_ENDS, QUOTE_MARKS
from closeread.text.patterns import lazy_regex

_TAGS = (
    "a|abbr|b|blockquote|br|center|code|dd|del|details|div|dl|dt|em|figcaption|figure|font|h[1-6]"
    "|hr|i|iframe|img|ins|kbd|li|mark|ol|p|pre|s|small|span|strong|sub|summary|sup|table|tbody|td|th"
    "|thead|tr|tt|u|ul"
)
_TARGET = r"(?:\((?:[^()\n]|\([^()\n]*+\))*+\)|\[[^\[\]\n]*+\])"
_BLANKED = lazy_regex(
    rf"""\x1b\[[0-9;]*+[A-Za-z] | \ufeff
      | <!--(?:(?!<!--)[\s\S])*?-->
      | </?(?i:{_TAGS})(?:\s[^<>@]*+)?/?>
      | !\[[^\[\]\n]*+\]{_TARGET}
      | (?<![^{LINE_ENDS}])\ {{0,3}}\[(?!\^)[^\[\]\n]++\]:\ ++(?:https?://|[./\#]|\S+\.md\b)[^{LINE_ENDS}]*+
      | (?<![^{LINE_ENDS}]){QUOTE_MARKS}++
      | &(?:\#x0[AD9]|\#1[03]|\#160|nbsp); | (?<=&)amp;
      | \(edited\) | ~~[^~\n]++~~ | \\(?=[*_\#|\[\]<>]|\r?\n)""",
    re.VERBOSE,
)
_LINK = lazy_regex(
    rf"\[((?:[^\[\]]|\[[^\[\]\n]*+\])++)\](?=\([^\s()/.#]*+[/.#]|\[[^\W\d]){_TARGET}"
)
_URL = lazy_regex(r"""<?\b(?:https?://|www\.)(?:[^\s<>"|.,;:!?)\]]|[.,;:!?]++(?=[\w/]))++>?""")
_NOTE_MARK = lazy_regex(
    r"""(?<=[^\s\w])\ ?\[(?:\d{1,3}(?:[,–-]\ ?\d{1,3})*+)\](?![a-z*+{$])|\[\^\w++\]:?"""
)
_FOOTNOTE_NUMBER = lazy_regex(
    r"""(?:(?<=[a-z]{5}[.,])|(?<=\s[a-z]{4}\.)(?<!para\.)|(?<=[A-Z]{3}\.)|(?<=\)\.|\.["”]))\d\d?
        (?=\s++[A-Z]|\ *+$|\ \ )""",
    re.VERBOSE | re.MULTILINE,
)
_EMPHASIS = lazy_regex(
    r"(?<![\w*])(\*{1,3}+|_{1,3}+)(?![\s*_])(?:(?!\1)[^\n]|\n(?!\s*\n)){1,400}+(?<!\s)(\1)(?![^\W_])"
)
_STRONG = lazy_regex(r"(?<!\*)\*\*(?!\*)|`++")
_VISIBLE = lazy_regex(f"[^{LINE_ENDS}]")


def without_markup(text: str) -> str:
    """Spaces stand for quote and emphasis marks, tags, link targets, URLs and colour codes."""
    text = _BLANKED.sub(_blank, text)
    text = _LINK.sub(lambda link: _blank_around(link, *link.span(1)), text)
    text = _NOTE_MARK.sub(_blank, _URL.sub(_blank, text))
    text = _FOOTNOTE_NUMBER.sub(_blank, text)
    text = _EMPHASIS.sub(lambda run: _blank_around(run, run.end(1), run.start(2)), text)
    return _STRONG.sub(_blank, text)


def prose_of(text: str, blocks: Iterable[Block]) -> str:
    """`text` with spaces in place of its markup and its furniture. Line ends stay."""
    furniture = ((block.start, block.end) for block in blocks if block.kind == "furniture")
    return blanked(without_markup(text), furniture)


def blanked(text: str, stretches: Iterable[tuple[int, int]]) -> str:
    """`stretches` come in order."""
    pieces = []
    done = 0
    for start, end in stretches:
        pieces += [text[done:start], _VISIBLE.sub(" ", text[max(start, done) : end])]
        done = max(done, end)
    return "".join(pieces) + text[done:]


def _blank(found: re.Match[str]) -> str:
    return _VISIBLE.sub(" ", found.group())


def _blank_around(found: re.Match[str], start: int, end: int) -> str:
    blank = _blank(found)
    return blank[: start - found.start()] + found.string[start:end] + blank[end - found.start() :]
