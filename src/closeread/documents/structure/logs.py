"""Lines of logs and chats, and lines that hold nothing but a stamp."""

import re

from closeread.documents.structure.layout import Found, Layout
from closeread.text.lines import (
    BULLET,
    CLOCK,
    DATE,
    DATE_AND_CLOCK,
    MONTH,
    NUMBER,
    STAMP,
    TIMED,
    WEEKDAY,
    is_closed,
)
from closeread.text.patterns import lazy_regex

_NAME = r"(?:[A-Z][\w.'’-]{0,20}+(?:,?\s[A-Z][\w.'’-]{0,20}+){0,3}|@?[a-z][\w.-]{1,20}+)"
_FULL_NAME = r"(?:[A-Z][\w.'’-]{0,20}+(?:,?\s[A-Z][\w.'’-]{0,20}+){1,3})"
_WHEN = rf"(?:(?:(?i:today|yesterday)|{WEEKDAY}),?\s(?:at\s)?{CLOCK}|{STAMP})"
_STAMP_ONLY = lazy_regex(
    rf"""[\[(~]?(?:{_WHEN}(?:\ ?(?:[-–—]|to)\ ?{STAMP})?|{MONTH}\ \d{{4}})[\])]?
         (?:\ \(?(?:UTC|GMT|[A-Z]{{1,3}}T)\)?)?\ ?:?
      | \[{_WHEN}\]\ {_NAME}:?""",
    re.VERBOSE,
)
# "Ana Ruiz  11:58 AM" is the head of a chat turn, but "Site Down 11:58" may tell an event.
_NAME_AND_STAMP = lazy_regex(
    rf"{_NAME}(?: \(\w+\))?,? (?:[-–—·] )?[\[(]?(?=.*\d:\d\d){_WHEN}[\])]?:?"
    rf"|(?=.*\d:\d\d){_WHEN},? (?:[-–—·] )?{_FULL_NAME}:"
)
# As trackers and forums put it above a comment
_COMMENT = lazy_regex(
    rf"""{_NAME}\ (?:added\ a\ (?:comment|note)|commented|replied|posted)(?:\ (?:-|on))?\ {_WHEN}:?
      | (?:Comment|Note|Posted|Updated?|Entered)\ by:?\ {_NAME},?
        \ (?:on\ |-\ |\[\ ?)?{_WHEN}\ ?[\]:]?
      | [-=]{{2,}}\ ?{_WHEN}(?:\ {_NAME})?\ ?[-=]{{2,}}""",
    re.VERBOSE,
)
# Seconds since 1970 or since the machine started, or a commit's hash and date
_COUNTED = lazy_regex(rf"1\d{{9}}(?:\d{{3}}|\.\d+)? |\[ ?\d+\.\d{{6}}\] |[0-9a-f]{{7,40}} {DATE}")
_TRACE = lazy_regex(r"at |[\w.]*(?:Error|Exception)\b")
_CHAT_TURN = lazy_regex(
    rf"""\[{_WHEN}\]\ (?:<[^<>]{{1,30}}>|[^:]{{1,40}}:)\ | {_WHEN}\ <[^<>]{{1,30}}>
      | {DATE_AND_CLOCK}\ -\ [^:]{{1,40}}:\ | {_NAME}\ [\[(]{_WHEN}[\])]:\ """,
    re.VERBOSE,
)
_TO_THE_SECOND = lazy_regex(r"(?<![\d:])\d\d?:\d\d:\d\d(?![\d:])|\d{4}:\d\d:\d\d:\d\d|T\d\d:\d\d")
_FULL_STAMP = lazy_regex(rf"(?<!\w){DATE_AND_CLOCK}")
_MACHINE = lazy_regex(
    r"""\[?(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|CRITICAL|FATAL)\b | \{\ ?"
      | [\w.]+=(?:"[^"]*"|\S*)\ [\w.]+= | \d{1,3}(?:\.\d{1,3}){3}\ | [IWEF]\d{4}\ \d | <\d+>""",
    re.VERBOSE,
)
_PROSE_BEFORE_STAMP = lazy_regex(r"(?i)\b(?:at|on|by|from|to|until|since|around|about|and) $")
_COMMIT = lazy_regex(r"commit [0-9a-f]{7,64}\b")
_COMMIT_FIELD = lazy_regex(r"(?:Merge|Author|AuthorDate|Commit|CommitDate|Date):")
_HEAD = 300  # characters within which a log line has its stamp
_LONGEST_STAMP = 80


def is_timed(plain: str) -> bool:
    head = plain[:_HEAD]
    return bool(TIMED.match(head) or _TO_THE_SECOND.search(head))


def stamp(layout: Layout, index: int) -> Found | None:
    plain = layout.plain[index]
    if len(plain) > _LONGEST_STAMP:
        return None
    stands_alone = not layout.continues[index] or plain[-1:] == "]"
    is_stamp = stands_alone and (_STAMP_ONLY.fullmatch(plain) or _heads_turn(layout, index))
    if not (is_stamp or _COMMENT.fullmatch(plain)):
        return None
    return [layout.block("stamp", index, index + 1)], index + 1


def _heads_turn(layout: Layout, index: int) -> bool:
    if not _NAME_AND_STAMP.fullmatch(layout.plain[index]) or index + 1 == len(layout.lines):
        return False
    # "Admitted 09:10" and "Adjourned 10:40" tell what happened.
    if re.match(r"\w+ed\b(?<!\bAhmed)(?<!\bFred)(?! [A-Z][a-z])", layout.plain[index]):
        return False
    below = layout.plain[index + 1]
    is_list = len(below) <= _LONGEST_STAMP and _NAME_AND_STAMP.fullmatch(below)
    is_bracketed = layout.plain[index][-1] == "]"
    return (is_bracketed or not layout.lines[index + 1].gap) and not is_list


def log_line(layout: Layout, index: int) -> Found | None:
    """With the lines that are indented below it, or that a long turn of a chat wraps onto."""
    if not _is_log(layout, index):
        return None
    stop = index + 1
    while layout.follows(stop) and layout.continues[stop] and not _is_log(layout, stop):
        if _TRACE.match(layout.plain[stop]) or is_timed(layout.plain[stop]):
            break
        stop += 1
    return [layout.block("log", index, stop)], stop


def _is_log(layout: Layout, index: int) -> bool:
    head = layout.plain[index][:_HEAD]
    if _COUNTED.match(head):
        return True
    if ":" not in head or BULLET.match(head) or NUMBER.match(head):
        return False
    if _CHAT_TURN.match(head):
        return True
    if opening := TIMED.match(head):
        exact = _TO_THE_SECOND.search(opening.group()) or _MACHINE.match(head, opening.end() + 1)
        return bool(exact) and not layout.continues[index]
    if not _TO_THE_SECOND.search(head):
        return False
    if _MACHINE.match(head):
        return True
    return _is_stamped_within(head) and any(
        layout.follows(max(index, other)) and _is_stamped_within(layout.plain[other][:_HEAD])
        for other in (index - 1, index + 1)
    )


def _is_stamped_within(head: str) -> bool:
    found = _TO_THE_SECOND.search(head) and _FULL_STAMP.search(head)
    if not found or is_closed(head) or len(head) == _HEAD:
        return False
    return not _PROSE_BEFORE_STAMP.search(head[max(0, found.start() - 8) : found.start()])


def commit(layout: Layout, first: int) -> Found | None:
    """The head of one entry of `git log`, which dates the message below it."""
    if not _COMMIT.match(layout.plain[first]):
        return None
    stop = first + 1
    while layout.follows(stop) and _COMMIT_FIELD.match(layout.plain[stop]):
        stop += 1
    dates = [index for index in range(first, stop) if "Date:" in layout.plain[index][:11]]
    if not dates:
        return None
    blocks = [
        layout.block("stamp" if index == dates[0] else "code", index, index + 1)
        for index in range(first, stop)
    ]
    return blocks, stop
