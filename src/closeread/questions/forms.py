"""The forms that questions take, as patterns."""

import re

from closeread.questions.phrases import AUXILIARY
from closeread.text.patterns import lazy_regex


def _form(pattern: str) -> re.Pattern[str]:
    """A space in `pattern` stands for any white space; line ends and indentation for nothing."""
    # A run is taken whole, or trying each way to share it out would take minutes.
    plain = re.sub(r"\n\s*", "", pattern).replace(" ", r"(?<!\s)\s++")
    return lazy_regex(plain, re.IGNORECASE | re.DOTALL)


_OPENING = rf"(?:what|which|when|who|whom|whose|where|why|how|{AUXILIARY})\b"
LEAD_IN = _form(
    r"""(?:(?:so|and|ok|okay|please|also|now|hi),? )*
    (?:(?:(?:can|could|would|will) you (?:please )?)?(?:tell|show|remind) (?:me|us),?\s+
      |(?:can|could|would) you (?:please )?(?:say |find out |check |work out |(?=list|describe|sum))
      |do (?:you|we) know |(?:i|we)(?:['’]d| would)? (?:like|want|need) to know\s+
      |i (?:wonder|was wondering),? |according to the \w+(?: \w+)?, )?"""
)
LATER_QUESTION = _form(
    rf"(?:[?!:;]|\.(?= (?-i:[A-Z]))) (?={_OPENING}|(?:can|please|tell|list|i)\b)"
)
FRONTED = _form(rf"(?!{_OPENING})(?P<front>.+), (?P<rest>{_OPENING}.*)")

WHEN = _form(
    rf"""(?:(?:since |by |until )?when|(?:(?:at|on|in|by) )?(?:what|which)\s+
      (?:time|date|day|year|month|hour|point)(?: (?:of|and) (?:the )?(?:day|time|week))?
      (?: (?:was|is) (?:it (?:when|that)))?|how long ago
      |what (?:was|is) the (?:date|time|day|year) (?:of|when|that))
    (?: exactly)?(?: {AUXILIARY})? (?P<event>.+)"""
)
FUTURE = _form(r"(?-i:\b(?:will|is|are|due|planned|scheduled|expected|going to|next)\b)")
STARTS = _form(
    r"(?P<event>.+) (?:begin|began|start|started|commence)|the (?:start|beginning) of (?P<of>.+)"
)
ENDS = _form(r"(?P<event>.+) (?:end|ended|finish|finished|over|conclude)|the end of (?P<of>.+)")

_UNITS = r"(?:seconds|minutes|hours|days|nights|weeks|months|years)"
HOW_LONG = _form(
    rf"""(?:(?:for|after) )?(?:how (?:long|soon|quickly|much time|much (?:later|earlier)
      |many {_UNITS})
    |what (?:was|is) the (?:(?:total )?(?:duration|length) of|(?:time|gap|interval|delay)
      (?= between| from)))
    (?! ago)\b(?P<rest>.*)"""
)
_FRAME = rf"""(?:(?:{AUXILIARY} )?(?:it |there |time )?(?:been |take |took |go by |pass
      (?:ed)? |elapsed? |went by )?)"""
RANGE = _form(r"\b(?P<connective>between|from) (?P<ends>.+)")
GAP_FROM = _form(rf"{_FRAME}(?P<connective>between|from) (?P<ends>.+)")
GAP_OPEN = _form(
    rf"{_FRAME}(?P<connective>after|before|since|following|prior to|than|into) (?P<rest>.+)"
)
UNTIL = _form(r"\b(?:before|until|till|after|when|by the time|prior to)\b")
LENGTH = _form(
    rf"""(?:{AUXILIARY} )?(?:it (?:take|took) (?:for |to )?)?(?P<event>.+?)
    (?: (?:last|lasted|take|took|go on|went on|continue))?(?: for)?(?: in (?:all|total))?"""
)

_EARLY, _LATE = "first|earlier|earliest|sooner", "last|later|latest|second|more recent(?:ly)?"
WHICH = _form(
    rf"""(?:which|what)\b[\w\s'’]{{0,60}}?\b(?:(?:{_EARLY})|(?P<last>{_LATE}))\b(?P<options>.+)"""
)
UP_TO_OPTIONS = _form(
    r"(?-i:(?!the |an? |his |her |their |its )[a-z]+)(?: [\w-]+){0,3}[,:] (?!or )"
)
WHICH_AFTER = _form(
    rf"""(?:(?:of|between) |(?:which|what) (?:of|out of) |{AUXILIARY} )
      (?P<options>.+?),? (?:which )?
    (?:(?:c[ao]me|happen(?:ed)?|occur(?:red)?|t(?:ake|ook) place|was) )?(?:(?:{_EARLY})|
      (?P<last>{_LATE}))"""
)

WHETHER = _form(
    rf"""(?:(?:is it true|is it the case) that|whether|if|(?P<auxiliary>{AUXILIARY}))
    (?! (?:there )?(?:any|some)thing (?:else )?(?:happen|occur|go on))(?: there)? (?P<rest>.+)"""
)
EITHER = _form(r"\b(?:before or after|after or before|earlier or later than)\b")
SAME_DAY = _form(r"\b(?:on )?the same (?:day|date) (?:as|that|when)?\b")
AS_OF = _form(r"\bwhen\b")
_HAPPEN = (
    r"(?:happ?en(?:s|ed|ing)?|occ?urr?(?:s|ed|ing)?|t(?:ook|akes?|aken|aking) place"
    r"|(?:went|go|goes|going) on|c[ao]mes?|ensued?|transpired?)"
)
IDLE = _form(rf"(?P<event>.+?)(?: (?:{_HAPPEN}|only|already|just|right|shortly|ever))*")

_EVENT_NOUNS = (
    r"(?:events?|things?|else|steps|actions|procedures|operations|treatments|interventions|tests"
    r"|investigations|changes|developments|incidents|measures|filings|activities)"
)
LISTING = _form(
    rf"""(?:(?:what|which|(?:did|does|has|will) (?:any|some)thing)(?: (?:\w+ )?{_EVENT_NOUNS})?
      (?: (?:{AUXILIARY}|might|may|not|never|been|already|still|then|\w+ly|going to|failed to))*\s+
      (?:{_HAPPEN}|(?:was |were )?done|planned|scheduled|expected|ongoing|next|began|begun|started
        |finished|ended|followed|preceded|led (?:up )?to)\b(?: to (?P<patient>.+?)(?= (?:before
      |after|during|between|on|in|from|at)\b|$))?
    |what {AUXILIARY} (?P<actor>.+?) (?:do|doing|done|lead to|follow|precede|followed by
      |preceded by)\b
    |(?:what|which) (?:were the |are the )?(?:\w+ )?(?:events|(?P<things>{_EVENT_NOUNS}))\b
    |what (?:was|is|were) the (?:first|last|next|earliest|latest|final) (?:thing|event|step)\b
    |(?:list|describe|summari[sz]e|give|show|everything|(?:the )?events)\b)"""
)
ONLY = _form(
    r"\b(?:(?P<first>first|earliest|next|(?:right|immediately|just|directly)(?= after))"
    r"|(?P<last>(?:last|latest|final(?:ly)?)(?! (?:night|week|month|year|\w+day))"
    r"|most recently|(?:right|immediately|just|directly)(?= before)))\b"
)
PREPOSITION = _form(r"\b(?:on|in|at|around|over|within|as of)\b")
ONGOING = _form(r"\b(?:ongoing|still|now|not (?:yet )?(?:finished|ended))\b")
