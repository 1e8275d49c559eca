"""Times that date no event: a citation's year, a statute's, the period of a policy."""

from closeread.text.patterns import lazy_regex
from closeread.timex.grammar.forms import Date, Expression
from closeread.timex.grammar.vocabulary import FLAGS

_LAW = r"""(?-i:Act|Code|Law|Rules|Regulations?|Order|Ordinance|Convention|Constitution|Amendments?
    |Statutes?|Directive|Protocol|Decree|Charter|Plan|Guidelines|Manual)"""
# Each rule's words before the time and after it, whether it is for years alone, and its reason.
RULES = {
    "citation": (
        r"""(?:\b(?:Cir|App|Supp|Ct|Dist|Cong|Sess|ed|rev|Rep|Bankr|D\.\s?[A-Z][A-Za-z.]*|et\s+al)\.,?
        |\((?:(?-i:[A-Z0-9])[\w'’]{0,8}\.\s*){1,5}|[\d.)]\s*[(\[]|\b(?-i:ECHR|Reports|West)
        |(?:§|U\.S\.C\.).*\(|^\W*\()\s*""",
        r"\s*[-)\];,&]|\s*$",
        True,
        "it is the year of a citation",
    ),
    "law-report": (r"\[", r"\]\s*\d*\s*(?-i:[A-Z]{2})", True, "it is the year of a citation"),
    "statute": (rf"\b{_LAW},?\s+(?:of\s+|\()?", "", True, "it is part of a law's name"),
    "named-by-year": (
        r"\b(?:the|an?)\s+",
        rf"\s+(?:(?-i:[A-Z])[\w-]+\s+){{0,4}}{_LAW}\b",
        True,
        "it is part of a law's name",
    ),
    "edition": (
        r"(?:©|\(c\)|\b(?:copyright|rev\.?|revision|edition|version|accessed|retrieved)(?:\s+on)?)\s*",
        "",
        False,
        "it dates an edition",
    ),
    "period-of-cover": (
        r"\b(?:policy\s+period|period\s+of\s+(?:insurance|cover))\W{0,4}(?:from\s+)?",
        "",
        False,
        "it is a period of cover",
    ),
}
_PATTERNS = {
    name: (lazy_regex(rf"(?:{before})$", FLAGS), lazy_regex(after, FLAGS), years_only)
    for name, (before, after, years_only, _) in RULES.items()
}
_REACH = 48


def reference(text: str, time: Expression) -> tuple[str, str] | None:
    """The rule by which a time dates nothing, and the reason."""
    before = text[max(0, time.start - _REACH) : time.start]
    after = text[time.end : time.end + _REACH]
    is_year = isinstance(time.days, Date) and time.days.month is None and time.days.day is None
    for name, (leads, follows, years_only) in _PATTERNS.items():
        if (is_year or not years_only) and follows.match(after) and leads.search(before):
            return name, RULES[name][-1]
    return None
