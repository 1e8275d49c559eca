"""What opens a message, and which message each block belongs to."""

import re
from dataclasses import replace

from closeread.documents.blocks import Block
from closeread.documents.structure.layout import Found, Layout
from closeread.text.lines import CLOCK, DATE
from closeread.text.patterns import lazy_regex

_HEADER = lazy_regex(
    r"(?i:(from|sent|date|to|cc|bcc|subject|reply-to|importance|attachments?|received|references"
    r"|return-path|message-id|in-reply-to|mime-version|content-[\w-]+|x-[\w-]+"
    r"|von|gesendet|datum|an|betreff|de|envoyé|à|objet)) ?:(?: |$)"
)
# A German or French mail program heads even an English message in its own language.
_IN_ENGLISH = {"von": "from", "gesendet": "sent", "datum": "date", "betreff": "subject"}
_IN_ENGLISH |= {"de": "from", "envoyé": "sent", "objet": "subject"}
_SEPARATOR = lazy_regex(
    r"(?i)[-_ ]*(?:original message|forwarded message|begin forwarded message|reply message"
    r"|forwarded by .{1,80}?)[-_: ]*"
)
_WHEN = lazy_regex(rf"(?<!\w)(?:{DATE}|{CLOCK})")
_ADDRESS = r"<[^<>@]{1,64}@[^<>]{1,80}>"
_ATTRIBUTION = lazy_regex(
    rf"""(?:[-\ ]*On|At|In\ (?:a\ )?message)\ .{{6,200}}\b(?:wrote|writes|said)\ ?(?::|-+)
      | .{{1,100}}\b(?:wrote|writes)(?:\ on\ .{{6,60}}|\ \(.{{6,60}}\))?:
      | Quoting\ .{{3,120}}[:)]
      | (?:{DATE}).{{0,80}}{_ADDRESS}\ ?:
      | (?:Am|Le|El|Op|Il)\ .{{6,200}}\b(?:schrieb|a\ écrit|escribió|schreef|ha\ scritto).{{0,100}}:
    """,
    re.VERBOSE,
)
_LONGEST_ATTRIBUTION = 260
_MOST_WRAPS = 3


def header(layout: Layout, first: int) -> Found | None:
    """A sender, with a date, a subject or an address."""
    plain = layout.plain
    separated = len(plain[first]) < 120 and _SEPARATOR.fullmatch(plain[first]) is not None
    stop = first + separated
    names: set[str] = set()
    while stop < len(plain):
        found = _HEADER.match(plain[stop])
        name = found.group(1).lower() if found else ""
        name = _IN_ENGLISH.get(name, name)
        if name in names & {"from", "date", "sent", "subject"}:
            break
        if found and (not names or layout.lines[stop].quoted == layout.lines[stop - 1].quoted):
            names.add(name)
        elif not (names and layout.follows(stop) and _is_folded(layout, stop)):
            break
        stop += 1
        if "from" not in names and stop - first > 40:
            break
    has_address = any("@" in line for line in plain[first:stop])
    is_mail = "from" in names and (names & {"sent", "date", "subject"} or has_address)
    if not (is_mail or (separated and names) or {"to", "subject"} <= names):
        return None
    lines = layout.lines
    starts = [i for i in range(first, stop) if i == first or _HEADER.match(plain[i])]
    fields = [
        (lines[start].start, lines[end - 1].end)
        for start, end in zip(starts, [*starts[1:], stop], strict=True)
    ]
    block = layout.block("message", first, stop)
    return [replace(block, sentences=layout.sentences(fields), quoted=lines[stop - 1].quoted)], stop


def _is_folded(layout: Layout, index: int) -> bool:
    above, line = layout.lines[index - 1], layout.lines[index]
    return line.indent > above.indent or (above.text[-1] in ",;" and "@" in line.text)


def attribution(layout: Layout, first: int) -> Found | None:
    """The line above a quoted message, such as "On 4 March, Ana wrote:", wrapped or not."""
    lines = layout.lines
    joined = ""
    for stop in range(first + 1, first + _MOST_WRAPS + 1):
        joined = f"{joined} {layout.plain[stop - 1]}".lstrip()
        if len(joined) > _LONGEST_ATTRIBUTION:
            return None
        if joined[-1:] in ":)-" and _ATTRIBUTION.fullmatch(joined):
            quotes = stop < len(lines) and lines[stop].quoted > lines[first].quoted
            # "On 3 May the applicant wrote:" in a judgment tells an event.
            is_mail = "@" in joined or (re.search(CLOCK, joined) and re.search(DATE, joined))
            if not (is_mail or (quotes and not re.search(r"\bthe\b|said", joined))):
                return None
            block = layout.block("message", first, stop)
            whole = layout.sentences([(lines[first].start, block.end)])
            return [replace(block, sentences=whole)], stop
        if not layout.follows(stop) or not _WHEN.search(joined[:40]) or joined[-1] == ".":
            return None
    return None


def number_messages(blocks: list[Block]) -> list[Block]:
    """A reply below or between quotes belongs to the message that quotes them."""
    numbered = []
    held: list[tuple[int, int]] = []  # the quote depth and number of each open message
    count = 0
    for index, block in enumerate(blocks):
        depth = block.quoted
        if block.kind == "message":
            below = next((b for b in blocks[index + 1 : index + 4] if b.kind != "furniture"), block)
            is_header = any(_HEADER.match(sentence.text) for sentence in block.sentences)
            depth += below.quoted > depth and not is_header
            count += 1
            held = [*(each for each in held if each[0] < depth), (depth, count)]
        holder = next((each for each in reversed(held) if each[0] <= depth), None)
        if holder and holder[0] < depth and block.kind != "furniture":
            count += 1  # Nothing says when this quote was written.
            holder = depth, count
            held = sorted([*held, holder])
        numbered.append(replace(block, message=holder[1]) if holder else block)
    return numbered
