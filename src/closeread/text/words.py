"""Words with their offsets, and the stems by which two forms of a word match."""

import re
import threading
import unicodedata
from functools import lru_cache

import Stemmer

from closeread.text.spans import Span

# Combining accents and the soft hyphen sit inside words but are not matched by \w.
_LETTER = r"[\w\u0300-\u036f\u00ad]"
WORD = re.compile(rf"\w{_LETTER}*(?:-\w{_LETTER}*)*")

_IRREGULAR_VERBS = """
be am is are was were been being; have has had having; do does did done doing; go goes went gone;
arise arose arisen; become became; begin began begun; bite bit bitten; bleed bled; blow blew blown;
break broke broken; bring brought; build built; buy bought; catch caught; choose chose chosen;
come came; deal dealt; die died dying death; dig dug; draw drew drawn; drink drank drunk;
drive drove driven; eat ate eaten; fall fell fallen; feed fed; feel felt; fight fought; find found;
flee fled; fly flew flown flight; forget forgot forgotten; freeze froze frozen; get got gotten;
give gave given; grow grew grown growth; hang hung; hear heard; hide hid hidden; hold held;
keep kept; know knew known; lay laid; lead led; leave left; lend lent; lose lost loss; make made;
mean meant; meet met; pay paid; ride rode ridden; ring rang rung; rise rose risen; run ran;
say said; see saw seen; seek sought; sell sold sale; send sent; shake shook shaken; shoot shot;
show shown; sing sang sung; sink sank sunk; sit sat; sleep slept; slide slid;
speak spoke spoken speech; spend spent; stand stood; steal stole stolen; strike struck;
swear swore sworn; sweep swept; swim swam; take took taken; teach taught; tear tore torn;
tell told; think thought; throw threw thrown; undergo underwent undergone; wake woke woken;
wear wore worn; win won; withdraw withdrew withdrawn; write wrote written
"""
_BASE_FORMS = {
    form: forms[0] for forms in map(str.split, _IRREGULAR_VERBS.split(";")) for form in forms
}
_STEMMER = Stemmer.Stemmer("english")
_STEMMER_LOCK = threading.Lock()  # A Snowball stemmer keeps state between calls.


def find_words(text: str) -> list[Span]:
    return [Span(match.group(), *match.span()) for match in WORD.finditer(text)]


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """The same key for "began", "begins" and "Beginning"."""
    lower = unicodedata.normalize("NFC", word.replace("\u00ad", "")).lower()
    with _STEMMER_LOCK:
        return str(_STEMMER.stemWord(_BASE_FORMS.get(lower, lower)))


_FUNCTION_WORDS = """a an the and or but if of to in on at by for with from as into about than that
this these those it its he his she her they their we our you your i be have do will would can could
may might not no so s t what which who whom why when where how there one"""
_FUNCTION_STEMS = frozenset(map(stem, _FUNCTION_WORDS.split()))


def content_stems(text: str) -> set[str]:
    return {stem(word) for word in WORD.findall(text)} - _FUNCTION_STEMS
