"""Rules for how long something lasts."""

from closeread.text.patterns import lazy_regex
from closeread.text.spans import Span
from closeread.timex.arithmetic import SECONDS
from closeread.timex.grammar.counts import UNITS
from closeread.timex.grammar.vocabulary import FLAGS, LENGTH, read_length
from closeread.timex.values import Duration, Trace

_LENGTH = lazy_regex(rf"\b(?=\w){LENGTH}", FLAGS)
_ANY_UNIT = lazy_regex(UNITS, FLAGS)
_FILLER = r"""(?:(?:a\s+(?:total|period|further)(?:\s+of)?|another|only|just|an\s+additional|up\s+to
    |the\s+(?:next|last|past|previous|first|following|subsequent)|last)\s+|~\s?)*"""
# Each rule's words before the length, and after it.
RULES = {
    "for-a-length": (rf"\b(?:for|over|during|since|throughout)\s+{_FILLER}", ""),
    "lasted": (
        rf"""\b(?:(?<!the\s)last(?:ed|s|ing)?|took|takes?|taking|spen[dt]|spending
        |spann(?:ed|ing)|waited|stayed|continued|persisted|served)\s+(?:(?:us|him|her|them|me)\s+)?{_FILLER}""",
        "",
    ),
    "duration-of": (
        rf"""\b(?:duration|period|downtime|outage|delay|stay|course|length|total\s+time)\W{{0,4}}
        (?:(?:of|was|is)\s+)?{_FILLER}""",
        "",
    ),
    "length-as-adjective": (
        r"\b(?:an?|the|his|her|their|its|this)\s+",
        r"(?<!s)(?:-long)?\s+[a-z]",
    ),
    "length-of": (
        "",
        r"['’]?\s+(?:long\b|(?:of\s+)?(?:history|duration)|of\s+(?!age|gest|th|which))",
    ),
}
_PATTERNS = {
    name: (lazy_regex(rf"(?:{before})$", FLAGS), lazy_regex(after, FLAGS))
    for name, (before, after) in RULES.items()
}
_NO_DURATION = lazy_regex(
    r"""[-\s]*(?:old|ago|later|earlier|after|(?:of\s+)?(?:age|gestation|pregnan|amenorr|follow)
    |of\s+(?:\w+\s+)?(?:flight|experience))""",
    FLAGS,
)
_REACH = 48


def find_durations(text: str, shown: str, start: int, end: int) -> list[Duration]:
    """The durations of the sentence `text[start:end]`, with spans that quote `shown`."""
    found: list[Duration] = []
    if not _ANY_UNIT.search(text, start, end):
        return found
    for match in _LENGTH.finditer(text, start, end):
        before = text[max(start, match.start() - _REACH) : match.start()]
        rules = (
            name
            for name, (leads, follows) in _PATTERNS.items()
            if leads.search(before) and follows.match(text, match.end(), end)
        )
        rule = next(rules, None)
        if rule is None or (_NO_DURATION.match(text, match.end(), end) and rule != "for-a-length"):
            continue
        length = read_length(match[0])
        step = SECONDS[length.unit]
        least, most = length.least * step, length.most * step
        # A round figure stands for what rounds to it, within reason.
        slack = min(step // 2, least // 4) + least // 10 * length.hedged
        found.append(
            Duration(
                span=Span.of(shown, *match.span()),
                seconds=(least + most) // 2,
                least=least - slack,
                most=most + slack,
                trace=Trace(rules=(rule,), reason="the text gives this length"),
            )
        )
    return found
