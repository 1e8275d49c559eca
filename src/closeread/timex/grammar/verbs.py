"""Patterns for the verb forms that show a clause's tense."""

AUXILIARY = r"(?:was|were|is|are|had|has|have|been|being|did|would|will|could)\b"
_IRREGULAR = """was were did had went came took gave got made said told saw found left fell rose ran
    began became broke brought bought built sent spent met held kept lost paid won wrote woke flew
    drove struck sank stood sold heard knew thought felt led fled fought grew threw drew spoke swore
    shook shot slept ate drank hung caught chose sought underwent withdrew bled sat lay stole hit
    arose overthrew took forgot"""
_PARTICIPLES = """been gone come taken given got gotten made said told seen found left fallen risen
    run begun become broken brought bought built sent spent met held kept lost paid won written
    woken flown driven struck sunk stood sold heard known thought felt led fled fought grown thrown
    drawn spoken shot slept eaten drunk caught chosen sought undergone withdrawn done had put set
    cut hit shut stolen shown"""
_REGULAR = r"(?!(?:need|speed|feed|bleed|proceed|exceed|indeed|hundred|united)\b)[a-z]{2,}ed"
PAST_VERB = rf"(?:{_REGULAR}|{'|'.join(_IRREGULAR.split())})\b"
PARTICIPLE = rf"(?:{_REGULAR}|{'|'.join(_PARTICIPLES.split())})\b"
