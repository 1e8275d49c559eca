"""Closed classes of words, and the classes of verbs that a chronology treats apart."""

from closeread.text.words import stem


def words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def stems(listed: str) -> frozenset[str]:
    return frozenset(map(stem, listed.split()))


DETERMINERS = words(
    "the a an his her its their our my your this these those each every another any some no both"
)
PREPOSITIONS = words(
    """of to in on at by for from with into onto over under about as than between near during
    after before since until without upon within through throughout despite following against
    around via per across among towards toward according pursuant prior due"""
)
PRONOUNS = words("i we you he she it they there who nobody someone everyone")
MODALS = words("would may might could should can cannot must couldn shouldn wouldn ought")
FUTURE = words("will shall won ll")
PAST_AUXILIARIES = words("was were had did wasn weren hadn didn")
PRESENT_AUXILIARIES = words("is are am has have do does isn aren hasn haven don doesn ve re m")
AUXILIARIES = MODALS | FUTURE | PAST_AUXILIARIES | PRESENT_AUXILIARIES
BE = words("be been being is are am was were isn aren wasn weren re m")
# Besides those in -ly, the adverbs that stand between a subject or an auxiliary and its verb.
ADVERBS = words(
    """not t never ever also then later first again already still just soon now only even once
    therefore thus however further thereafter afterwards yet since neither either both all always
    often meanwhile nevertheless next nonetheless thereby almost"""
)
IRREGULAR_PAST = words(
    """arose ate awoke became began bent bit bled blew bore bought broke brought built burst came
    caught chose cut dealt drank drew drove dug fed fell felt fled flew forbade forgot fought found
    froze gave got grew heard held hid hit hung hurt kept knew laid lay led left lent let lit lost
    made meant met overran overtook overthrew overwrote paid put quit ran rang read reran rebuilt
    reset rewrote rode rose said sang sank sat saw sent set shook shot shut slept slid sold sought
    spent split spoke spread spun stole stood struck stuck swam swept swore taught thought threw
    told took tore understood undertook underwent undid upheld went withdrew withheld woke won
    wore wrote"""
)
IRREGULAR_PARTICIPLES = words(
    """arisen become begun bitten blown born broken chosen come done drawn driven eaten fallen flown
    forgotten frozen given gone grown hidden known overwritten rerun risen run seen shaken shown
    spoken stolen sunk sworn taken thrown torn undergone undertaken withdrawn woken worn written"""
)

# Their subject or object is the event: "the outage began", "she underwent surgery".
LIGHT_VERBS = stems(
    """begin start commence occur happen last perform conduct undergo undertake initiate hold
    carry do involve"""
)
ENDING_VERBS = stems("end finish conclude cease")
PLANNING_VERBS = stems("plan intend schedule due hope propose aim")
DIRECTING_VERBS = stems("order direct summon require invite promise")  # what follows is to come
# They say where a fact comes from, and the fact is what happened.
ATTRIBUTING_VERBS = stems(
    "say state report show indicate reveal recall add note appear seem testify describe write"
)
# What a party or a court makes of the facts.
ARGUING_VERBS = stems(
    """argue contend submit maintain assert claim allege insist emphasise emphasize observe consider
    reason rely note believe think suggest stress reiterate concede dispute cite point recall
    explain mention refer assume"""
)
STATIVE_VERBS = stems(
    """be have seem appear remain contain include consist comprise concern involve mean know belong
    exist lack own need want like provide require allow depend relate represent constitute
    measure weigh resemble equip locate situate orient attach exhibit display use tend regard
    originate characterise characterize associate base apply define range"""
)
