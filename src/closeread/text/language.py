"""A warning for text that is not English, which the models would answer with false confidence.

It looks for signs of another language, not for a lack of English: logs and clinical notes have
hardly any function words and are English all the same.
"""

import re
import unicodedata

_STRETCH = 600  # characters judged together
_MOST_STRETCHES = 60
_WORD = re.compile(
    r"(?<![\w./=@-])[^\W\d_]+(?![\w/=@]|\.\w)"
)  # not parts of paths or names in code

_ENGLISH = """the and of to that with for from this were had has have been are not but his she they
their which would after before when then while it at by is was we you our what who will"""
# Left out: words that are also common in English, or as its abbreviations (per, die, po, im, os).
_OTHER_LANGUAGES = (
    # Spanish, Portuguese and Catalan
    """el la los las del de que en un una por para con se su sus es al lo como pero fue muy más
    después antes cuando qué está y não uma um foi com em dos das da ao na pelo pela depois
    mais são els amb""",
    # French
    """le la les des du de un une et est en que qui dans pour sur avec pas au aux ce cette il elle
    ils nous vous je ne se sont été était ont après avant mais à où""",
    # German
    """der das und ist nicht ein eine einen einem einer den dem des mit von zu zum zur auf für sich
    auch wurde wurden nach vor bei aus ich wir sie es dass sind wird als über um haben""",
    # Italian and Romanian
    """il la le gli di che un una è del della dei delle nel nella alla al con non sono dopo prima
    anche si da più stato stata și în cu pe la din pentru fost este după""",
    # Dutch and the Scandinavian languages
    """de het een en van dat niet op voor zijn werd naar ook aan bij ik hij maar wordt heeft och og
    att det som på är av af för til inte ikke har jag jeg ett efter etter blev ble var den""",
    # Polish, Czech, Slovak and Croatian
    """się nie na że jest przez dla oraz był była został po od ale jak czy je se že byl byla jsou
    jako sa su za koji nakon što bio""",
    # Finnish, Estonian and Hungarian
    """ja oli ei että kun mutta hän ovat myös sen joka jälkeen olla oma az és hogy nem egy meg
    után""",
    # Turkish
    "ve bir bu için ile sonra önce olarak daha çok gibi değil olan",
    # Indonesian, Tagalog and Swahili
    """yang dan di dengan untuk dari ini itu tidak pada akan setelah ke adalah ang ng mga sa ay na
    ya wa kwa katika baada ni za""",
)
_ENGLISH_WORDS = frozenset(_ENGLISH.split())
_OTHER_WORDS = tuple(frozenset(words.split()) for words in _OTHER_LANGUAGES)


def language_warning(text: str) -> str | None:
    """Judge stretches spread over the whole text, so that a long one costs no more."""
    count = min(max(1, round(len(text) / _STRETCH)), _MOST_STRETCHES)
    starts = [len(text) * index // count for index in range(count)]
    foreign = sum(_is_foreign(text[start : start + _STRETCH]) for start in starts)
    if foreign < count / 4:
        return None
    subject = "The text" if foreign > count * 3 / 4 else "Part of the text"
    return (
        f"{subject} does not look like English. The models read only English, so check the result."
    )


def _is_foreign(stretch: str) -> bool:
    stretch = unicodedata.normalize("NFKC", stretch)
    letters = "" if stretch.isascii() else [one for one in stretch if one.isalpha()]
    other_script = sum(not unicodedata.name(c, "").startswith("LATIN") for c in letters if c > "z")
    if other_script >= max(2, len(letters) / 3):
        return True
    # Capitalised words are mostly names ("Los Angeles"), and capitals abbreviations ("LA", "DES").
    words = _WORD.findall(stretch.lower() if stretch.isupper() else stretch)
    english = sum(word.lower() in _ENGLISH_WORDS for word in words)
    common = [word.lower() for word in words[:1]] + [word for word in words[1:] if word.islower()]
    needed = max(2, len(words) / 8, 2 * english + 1)
    for vocabulary in _OTHER_WORDS:
        found = [word for word in common if word in vocabulary]
        varied = len(set(found)) >= min(3, len(words) // 4 + 1)
        only_codes = all(len(word) <= 2 and word.isascii() for word in found)  # "de", "en", "es"
        if len(found) >= needed and varied and not only_codes:
            return True
    accented = {word for word in common if len(word) > 2 and not word.isascii()}
    return len(accented) >= max(3, needed)
