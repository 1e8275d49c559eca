"""Keys by which two wordings of one event meet: "removal" and "removed", "revert" and "undo"."""

from functools import lru_cache

from closeread.text.patterns import lazy_regex
from closeread.text.words import stem

_DERIVED = """
admit admission; decide decision; fail failure; collide collision; explode explosion; die dead;
marry marriage wedding; bear born birth; bury burial funeral; submit submission; permit permission;
receive receipt reception; respond response; conclude conclusion; suspend suspension;
resolve resolution; complain complaint; diagnose diagnosis; judge judgment judgement;
pay payment pmt; depart departure; descend descent; close closure; seize seizure; detain detention;
convict conviction; acquire acquisition; inject injection; apply application; notify notification;
invade invasion; analyse analyze analysis; transfuse transfusion; injure injury; expel expulsion;
defend defence
"""
# Words in a row name the same kind of event. A word may stand in several rows.
_ALIKE = """
deploy release ship rollout launch publish went_out go_live push;
revert rollback undo back_out downgrade;
restart reboot bounce kick recycle relaunch;
upgrade update bump;
outage incident downtime disruption degradation down unavailable offline unreachable error;
recover resolve restore mitigate normal operational healthy stabilise stabilize;
fix patch repair mend remediate correct;
notice detect discover find spot observe identify realise realize learn;
alert page alarm fire trigger;
notify inform tell report advise warn;
phone call ring telephone;
delete remove wipe purge erase drop destroy;
remove collect take_away withdraw extract;
lower reduce halve cut decrease shrink;
raise increase double boost grow;
replace swap exchange renew put_in install fit;
insert place implant put;
inspect visit survey examine check come_round attend audit assess look;
collapse come_down fall cave;
crash collision accident impact strike hit wreck;
leak flood burst escape spill;
blaze fire burn;
operate surgery procedure resection excision repair laparotomy laparoscopy postoperative;
admit present hospitalise hospitalize hospital arrive;
discharge release go_home;
scan imaging x-ray radiograph ct mri ultrasound;
treat therapy chemotherapy course;
buy purchase acquire order;
sell convey transfer;
pay refund reimburse credit;
reject refuse decline dismiss deny turn_down;
approve grant accept allow authorise authorize agree;
decide judge rule order hold dismiss grant uphold quash reject find verdict sentence convict;
sue suit lawsuit action complain file lodge claim petition;
apply request ask motion lodge;
arrest detain apprehend;
hire employ appoint recruit;
fire dismiss terminate sack;
depart leave take_off takeoff sail;
arrive reach land berth dock deliver;
stop halt cease suspend discontinue shut_down shutdown trip;
resume return back reopen restart;
die kill perish;
meet conference hearing;
offer propose figure quote;
change modify alter edit
"""
_SUFFIX = lazy_regex(r"(?<=.{4})(?:ment|at|ur|eri|al|anc|enc|ion|it|e|i)$")
_PHRASAL = {"rollback": "roll_back", "rollout": "roll_out", "failover": "fail_over"}
_PARTICLES = frozenset(
    ["back", "out", "over", "down", "away", "in", "round", "off", "live", "home"]
)


def _rows(listed: str) -> list[list[str]]:
    return [row.split() for row in listed.split(";")]


_BASES = {stem(word): row[0] for row in _rows(_DERIVED) for word in row}


@lru_cache(maxsize=65536)
def root(word: str) -> str:
    """The same key for a verb, its forms and the noun made from it."""
    lower = _PHRASAL.get(word.lower(), word.lower()).removeprefix("re-")
    if "_" in lower:
        verb, _, particle = lower.partition("_")
        return f"{root(verb)}_{particle}"
    stemmed = stem(lower)
    return _SUFFIX.sub("", stem(_BASES[stemmed]) if stemmed in _BASES else stemmed)


_KINDS: dict[str, set[str]] = {}
for _row in _rows(_ALIKE):
    for _word in _row:
        _KINDS.setdefault(root(_word), set()).add(f"#{_row[0]}")


def event_root(word: str, following: tuple[str, ...] = ()) -> str:
    """With its particle, where that makes another verb of it: "rolled it back"."""
    for particle in following:
        if particle in _PARTICLES:
            joined = root(f"{word}_{particle}")
            if joined in _KINDS or joined in map(root, _PHRASAL):
                return joined
    return root(word)


def kinds(word_root: str) -> set[str]:
    """The kinds of event that a root can name, each as "#" and the kind's first word."""
    return _KINDS.get(word_root, set())
