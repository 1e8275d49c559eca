"""Signatures and disclaimers at the end of a message or a letter, and a court's list of counsel."""

import re
from dataclasses import replace
from itertools import groupby

from closeread.documents.blocks import Block
from closeread.text.lines import STAMP, is_closed
from closeread.text.patterns import lazy_regex

_CLOSING = lazy_regex(
    r"""(?:(?:with\ )?(?:kind(?:est)?|best|warm(?:est)?|many)\ (?:regards|wishes|thanks)
      | regards | best | cheers | thanks | thank\ you | (?:yours\ )?(?:sincerely|faithfully|truly)
      | (?:very\ truly|sincerely)\ yours | yours | respectfully(?:\ submitted)? | all\ the\ best
      | mit\ freundlichen\ grüßen.{0,60} | cordialement)(?:[,!]?$|,\ (?=(?-i:[A-Z]).{0,30}$))""",
    re.VERBOSE | re.IGNORECASE,
)
_DISCLAIMER = lazy_regex(
    r"""^sent\ from\ my\ .{1,30}$ | ^get\ outlook\ for | intended\ (?:only\ |solely\ )?
        (?:recipient|for\ the\ (?:use|addressee|named))
      | this\ (?:e-?mail|message|communication|transmission)\b.{0,60}\b(?:may\ contain|confidential
        |privileged|in\ error|scanned\ for)
      | calls\ may\ be\ (?:recorded|monitored) | registered\ (?:in\ england|office:)
      | consider\ the\ environment\ before | to\ unsubscribe | reply\ above\ this\ line""",
    re.VERBOSE | re.IGNORECASE,
)
# An opinion lists the lawyers in this form.
_COUNSEL = lazy_regex(r"\b(?:with whom .{,400}|were |was )on (?:the )?briefs?,? for\b")
_NAME = lazy_regex(r"(?:/s/ )?(?:[A-Z][\w.'’-]{0,20} ){1,3}[A-Z][\w'’-]{1,20}(?:$|,| \(| [|–—-] )")
_CONTACT = lazy_regex(r"(?i)(?:t|tel|phone|m|mobile|cell|f|fax|e|e-?mail|web|encl?|cc)\.?:")
_STAMP = lazy_regex(rf"(?<!\w){STAMP}")
_MOST_LINES = 10
_LONGEST_LINE = 160


def mark_signatures(blocks: list[Block], text: str, prose: str) -> list[Block]:
    marked = []
    for _, group in groupby(blocks, lambda block: (block.message, block.quoted)):
        run = list(group)
        words = [" ".join(prose[block.start : block.end].split()) for block in run]
        left = 0  # how many more lines the signature may have
        for index, block in enumerate(run):
            if block.kind == "furniture":
                is_delimiter = text[block.start : block.end].strip("> ") == "--"
                left = _MOST_LINES if is_delimiter and block.message else left
            elif _is_counsel(block, words[index]) or _is_disclaimer(
                block, words[index], in_mail=bool(block.message or left)
            ):
                block = replace(block, kind="signature", level=0)
            else:
                left = _MOST_LINES if _signs(run, words, index) else left
                left = left - 1 if left and _may_sign(block, words[index]) else 0
                block = replace(block, kind="signature", level=0) if left else block
            marked.append(block)
    return marked


def _is_counsel(block: Block, words: str) -> bool:
    is_short = block.kind == "paragraph" and len(words) < 3 * _LONGEST_LINE
    return is_short and _COUNSEL.search(words) is not None and not _STAMP.search(words)


def _is_disclaimer(block: Block, words: str, *, in_mail: bool) -> bool:
    if not in_mail or block.kind not in ("paragraph", "heading", "field"):
        return False
    return _DISCLAIMER.search(words[:200]) is not None and not _STAMP.search(words)


def _may_sign(block: Block, words: str) -> bool:
    if block.kind == "field":
        return _CONTACT.match(words) is not None
    if block.kind not in ("paragraph", "heading") or len(words) > _LONGEST_LINE or block.level > 2:
        return False
    is_sentence = is_closed(words) and sum(word.islower() for word in words.split()) > 1
    return "|" in words or not (
        is_sentence or _STAMP.search(words) or words.startswith(("#", "P.S"))
    )


def _signs(run: list[Block], words: list[str], index: int) -> bool:
    """A closing, or a name that nothing but other such lines follow in its message."""
    if _CLOSING.match(words[index]):
        return bool(run[index].message) or (index > 0 and run[index - 1].kind != "stamp")
    if not run[index].message or len(run) - index > _MOST_LINES or not _NAME.match(words[index]):
        return False
    for block, each in zip(run[index:], words[index:], strict=True):
        if each.startswith(("P.S", "PS")):
            break
        is_silent = block.kind == "furniture" or _is_disclaimer(block, each, in_mail=True)
        if not (is_silent or _may_sign(block, each)):
            return False
    return True
