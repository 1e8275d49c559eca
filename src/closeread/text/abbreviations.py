"""Whether a full stop belongs to an abbreviation, in general, legal and clinical English."""

import re

from closeread.text.lines import MONTH, WEEKDAY


def _words(listed: str) -> frozenset[str]:
    return frozenset(form for word in listed.split() for form in (word, word.upper()))


# What follows these belongs to them.
_LEADING = _words(
    "Mr Mrs Ms Mx Messrs Mme Dr Drs Prof Gen Gov Sen Rep Sgt Lt Col Capt Cpl Maj Adm Cmdr Det Insp"
    " Supt Rev Hon Mt Ft Fr Atty Attn v vs e.g i.e cf Cf viz approx Approx ca incl"
) - {"MS", "MR", "MT", "FT", "FR", "CA", "CF", "VS", "V"}
_BEFORE_NUMBER = _words(
    "No no Nos nos Fig fig Figs Art art Arts Sec sec Sect Ch ch Vol vol p pp para paras Para Ref"
    " ref Ex Exh Doc Dkt Tab Tel tel ext Ext c n st op Op ed Ed Pt pt est Apt Ste Rm Bldg Ver ver"
    " rev inv reg Tr Br App Temp temp Wt wt Ht ht"
)
# These may end a sentence too, which shows in the word that follows.
_WITHIN_NAMES = _words(
    "St Sr Jr Fed Civ Crim Evid Proc App Cir Ct Supp Dist Stat Ann Reg Regs Const Amend Cong Sess"
    " Pub Bankr Ins Mut Mfg Dept Div Univ Hosp Assn Ass'n Nat'l Int'l Sav Bhd Cas Auth Comm Sup"
    " Super Jud Sch Educ Servs Sys Indus Transp Elec Mgmt Mass Cal Fla Tex Conn Mich Minn Wis"
    " y.o Ph.D Ph Am Fin Mach Subcomm"
)
_COMPANY = _words("Inc Corp Co Ltd Bros Cos al etc seq")
_IN_CITATIONS = (_WITHIN_NAMES | _COMPANY | {"R", "Rev"}) - {"St", "ST"}
_OPENER = re.compile(
    r"(?:The|An?|We|He|She|It|They|This|These|That|There|On|At|In|After|Our|His|Her|Their|But"
    r"|However|When|As|By|During|Although|Because|Since|Then|If|For|According)\b(?![.-])"
)
_WORD_BEFORE = re.compile(r"(?:[^\W\d_]++[.'’])*+[^\W\d_]++$")
_WORD_AFTER = re.compile(r"""[\s>]++(["'`“‘(\[]*+)(\S{1,20})""")
_CALENDAR = re.compile(rf"(?:{MONTH}|{WEEKDAY})")
_SHORT_MONTH = _words("Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec")
_SHORT_WEEKDAY = _words("Mon Tue Tues Wed Thu Thur Thurs Fri Sat Sun")
_ZONE = re.compile(
    r"[A-Z]{2,4}\b|(?:Eastern|Central|Mountain|Pacific|Greenwich|Christmas|New\sYear)\b"
)
_ALL = {word.title() for word in _LEADING | _BEFORE_NUMBER | _IN_CITATIONS | _SHORT_MONTH} | {"Id"}
_OPEN_BRACKET = re.compile(r"\([^()]*$")
_CLOSE_BRACKET = re.compile(r"[^()]{0,30}\)")


def opens_sentence(text: str, at: int = 0) -> bool:
    """Whether the word there has its capital only because a sentence starts with it."""
    return _OPENER.match(text, at) is not None


def ends_in_whole_word(text: str, stop: int) -> bool:
    """Whether a lower-case word that can be no abbreviation stands before `stop`."""
    found = _WORD_BEFORE.search(text[max(0, stop - 12) : stop])
    word = found.group() if found else ""
    return word.isalpha() and word.islower() and len(word) > 1 and word.title() not in _ALL


def is_abbreviation(text: str, start: int, stop: int) -> bool:
    """Whether the sentence that began at `start` goes on past the full stop at `stop`."""
    before = text[max(start, stop - 12) : stop]
    found = _WORD_BEFORE.search(before)
    after = _WORD_AFTER.match(text, stop + 1)
    if found is None or after is None:
        return False
    word, (bracket, following), at = found.group(), after.groups(), after.start(2)
    if word in _LEADING:
        return True
    if word.lower() in ("a.m", "p.m"):
        dated = _CALENDAR.match(following) or _ZONE.match(text, at)
        return bool(dated or bracket == "(" or following[0].isdigit())
    if before[: found.start()][-1:].isdigit():  # "21st", "3d"
        return False
    if word in _BEFORE_NUMBER and any(character.isdigit() for character in following):
        return True
    if word in _COMPANY:
        return bracket[:1] == "(" or following[0].isdigit() or following.strip(".,") in _COMPANY
    if word in _SHORT_WEEKDAY:
        return following[0].isdigit() or _CALENDAR.match(following) is not None
    initial = word[-1].isupper() and (len(word) == 1 or word[-2] == ".")
    if initial or word in _WITHIN_NAMES or word in _SHORT_MONTH:
        return not opens_sentence(text, at)
    if not word.istitle() or len(word) > 5 or opens_sentence(text, at):
        return False
    # Part of a citation: "Golden Inv. Corp., 133 N.H. 346", "(Bankr. D. Vt. 1990)"
    if following.rstrip(",").endswith(".") and following.rstrip(".,") in _IN_CITATIONS:
        return True
    return bool(
        _OPEN_BRACKET.search(text[max(start, stop - 40) : stop])
        and _CLOSE_BRACKET.match(text, stop)
    )
