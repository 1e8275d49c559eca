"""The body of an email as plain text, in which ">" marks what is quoted."""

import re

from closeread.documents.html.reading import read_html

_LINK = re.compile(r"<[^<>\s]*+>|\b(?:https?|mailto|cid):\S+")


def html_body(content: bytes, source: str, encoding: str | None, label: str | None) -> str:
    page = read_html(content, source, encoding, label=label)
    parts, done = [], 0
    for block in page.marked or ():
        if block.quoted and ((line := page.text.rfind("\n", done, block.start) + 1) or not done):
            marks = ">" * min(block.quoted, 20) + " "
            quote = page.text[line : block.end]
            parts += [page.text[done:line], marks, quote.replace("\n", f"\n{marks}")]
            done = block.end
    return "".join(parts) + page.text[done:]


def fuller(plain: str, other: str) -> str:
    """The plain version, unless it only stands in for the other: "View this in a browser"."""
    plain_words, other_words = (
        set(re.findall(r"\w+", _LINK.sub("", text).lower())) for text in (plain, other)
    )
    shared = len(plain_words & other_words)
    mentions_html = re.search(r"\b(?:html|browser|client)\b", plain[:300], re.IGNORECASE)
    is_stub = len(other_words) > 2 * len(plain_words) or (len(plain) < 300 and mentions_html)
    return other if not plain or (is_stub and shared < len(other_words) * 2 / 3) else plain


def unflowed(text: str, *, delsp: bool) -> str:
    """RFC 3676: a line that ends in a space goes on in the next, if that is quoted as deeply."""
    lines: list[list[str]] = []
    flowing: int | None = None  # how deeply the open line is quoted
    for line in text.split("\n"):
        words = line.lstrip(">")
        depth = len(line) - len(words)
        words = words.removeprefix(" ")  # Senders put a space before "From", ">" and spaces.
        is_rule = words == "-- "  # above a signature
        if depth != flowing or is_rule or not words:
            lines.append([">" * depth + " " * bool(depth and words)])
        flowing = depth if words.endswith(" ") and not is_rule else None
        lines[-1].append(words[:-1] if delsp and flowing is not None else words)
    return "\n".join("".join(parts) for parts in lines)
