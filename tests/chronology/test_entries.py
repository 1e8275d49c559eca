import pytest
from chronology.marked_timelines import chronology_of, entry, event, timeline_of

from closeread.cli.table import chronology_table
from closeread.documents.document import LONGEST_QUOTE

LOG = """# Pump failure, 3 May 2021

## Timeline

- 09:00 Ines [restarted] the pump.
- 09:10 Pressure back to normal
- 09:30 The pump [stalled], and the alarm [rang].
- 10:00 Ines [restarted] the pump.
"""


@pytest.mark.parametrize(
    ("text", "texts"),
    [
        ("She [logged] in at 10:00 on 3 May 2021.", ["She logged in"]),
        ("- 09:15 She [restarts] the gateway.", ["She restarts the gateway"]),
        ("> The night shift\n> [packed] it on Monday.", ["The night shift packed it"]),
        ("I [found] that the room was warm.", ["I found that the room was warm"]),
        ("2. The jury [retired].", ["The jury retired"]),
        ("About 18,000 orders [failed].", ["About 18,000 orders failed"]),
        ("The night guard [slept].", ["The night guard slept"]),
        ("Dear [insured],\n\nWe [paid].", ["We paid"]),
        ("After lunch we [left].", ["After lunch we left"]),
        ("It [hit] a remote, wooded hill.", ["It hit a remote, wooded hill"]),
        (
            "The board desig-\nnated and [paid] an agent.",
            ["The board designated and paid an agent"],
        ),
        (
            "The guard [rang] the owners on 3 May 2021, who [came] the next day.",
            ["The guard rang the owners", "The owners came"],
        ),
        (
            "He [woke] at 06:00 and was [moved] at 07:00.",
            ["He woke", "He was moved"],
        ),
        (
            "On 3 May 2021 the firm, citing its losses, [closed] the mill.",
            ["The firm closed the mill"],
        ),
        ("- 09:15 ines [restarts] the gateway.", ["Ines restarts the gateway"]),
        ("It was [done] on May 3, 2021, in the hangar.", ["It was done in the hangar"]),
        ("A memo dated May 3, 2021 [warned] them.", ["A memo dated May 3, 2021 warned them"]),
        ("He was [born] in 1958 and [lives] in Oslo.", ["He was born in 1958 and lives in Oslo"]),
        ("There were no leaks or faults [found].", ["There were no leaks or faults found"]),
        ("On Monday counts 1 and 2 [failed].", ["Counts 1 and 2 failed"]),
        ("It [rose] to 7 and 2 men [left].", ["It rose to 7", "2 men left"]),
        ("She [studied] reading, writing.", ["She studied reading, writing"]),
        ("It [shut] gates 4 and 12 men [left].", ["It shut gates 4", "12 men left"]),
        ("Smith &    Co [paid].", ["Smith & Co paid"]),
        ("AT&amp;T [paid] the fee.", ["AT&T paid the fee"]),
        ("We [ran] grep '[6-9]h' on it.", ["We ran grep '[6-9]h' on it"]),
        ("They [built] a self-\nstorage unit.", ["They built a self-storage unit"]),
        ("The court [agreed], holding:", ["The court agreed"]),
        ("We [left]; (2) the firm [closed].", ["We left", "The firm closed"]),
        (
            "A deal, [reached] on 3 May 2021, [barred] all claims on 5 May 2021.",
            ["A deal reached", "A deal barred all claims"],
        ),
        (
            "HISTORY OF FLIGHTOn May 3, 2021, a glider [crashed]. AIRPORT INFORMATIONIt [closed].",
            ["A glider crashed", "It closed"],
        ),
    ],
)
def test_an_entry_is_a_clause_with_who_did_it(text, texts):
    assert [one.text for one in timeline_of(text).entries] == texts


@pytest.mark.parametrize(
    ("opening", "text"),
    [
        ("She [signed] a contract with Acme, which", "A contract with Acme, which left"),
        ("He was a citizen of Reno, Nevada, who", "A citizen of Reno, Nevada, who left"),
        ("It was [found] on a street by someone who", "Someone left"),
        ("She [met] friends such as John Hobhouse, who", "John Hobhouse left"),
        ("She [met] the head of Acme, who", "The head of Acme, who left"),
        ("She [called] someone on Monday, who", "Someone left"),
        ("She [signed] a deal in 2019 with Acme, which", "A deal in 2019 with Acme, which left"),
        ("She [took] the ferry, which", "The ferry left"),
        ("She [waited] at the ferry, which", "The ferry left"),
    ],
)
def test_a_relative_clause_gets_no_subject_that_may_be_the_wrong_one(opening, text):
    assert text in [one.text for one in timeline_of(f"{opening} [left] on 3 May 2021.").entries]


def test_no_denies_a_noun_after_or_but_not_a_verb():
    timeline = timeline_of("It [logged] no errors or [crashed] on 3 May 2021.")
    assert event(timeline, "crashed").phrase == "It crashed"


def test_a_noun_has_its_own_phrase():
    assert event(timeline_of("He [ordered] an [inquiry]."), "inquiry").phrase == "An inquiry"


def test_each_timed_line_is_one_entry_and_two_restarts_stay_two():
    shown = [one for one in timeline_of(LOG).entries if one.key]
    assert [(one.when[-5:], one.text) for one in shown] == [
        ("09:00", "Ines restarted the pump"),
        ("09:10", "Pressure back to normal"),
        ("09:30", "The pump stalled, and the alarm rang"),
        ("10:00", "Ines restarted the pump"),
    ]
    assert {one.dated_by for one in shown} == {"context"}


def test_a_retelling_joins_the_timed_line_and_takes_its_time():
    timeline = timeline_of(LOG + "\n## Cause\n\nWhen the pump [stalled], the tank [drained].\n")
    stalled = entry(timeline, "stalled")
    assert [quote.line for quote in stalled.mentions] == [7, 12]
    assert entry(timeline, "drained").begins.earliest == "2021-05-03T09:30:00"


def test_what_fits_either_of_two_events_is_taken_for_neither():
    timeline = timeline_of(LOG + "\n## Cause\n\nAfter Ines [restarted] the pump, it [leaked].\n")
    assert [len(one.mentions) for one in timeline.entries if "restarted" in one.text] == [1, 1, 1]


def test_an_undated_event_is_bounded_by_its_neighbours_and_marked_as_a_guess():
    text = "The ship [sailed] on 3 May 2021. A storm [rose]. It [sank] on 9 May 2021."
    storm = entry(timeline_of(text), "storm")
    assert (storm.dated_by, storm.guessed) == ("bounded", True)
    assert storm.when == "between 3 May 2021 and 9 May 2021"
    assert (storm.begins.earliest[:10], storm.begins.latest[:10]) == ("2021-05-03", "2021-05-09")


def test_a_stated_stretch_holds_what_falls_within_it():
    chronology = chronology_of(
        "On 3 May 2021 the line [stood] from 09:00 to 09:45. Ana [called] at 09:15. "
        "Bo [left] at 08:00. Cy [came] at 10:00."
    )
    found = chronology.relations(chronology.event(entry(chronology, "stood")))
    relations = {other.mentions[0].span.text: verdict.relation for other, verdict in found.items()}
    assert relations == {"called": "during", "left": "before", "came": "after"}


def test_a_length_gives_an_end():
    meeting = entry(
        timeline_of("The [meeting] [began] at 14:00 on 3 May 2021 and [lasted] 45 minutes."),
        "meeting",
    )
    assert meeting.lasts
    assert meeting.ends.earliest <= "2021-05-03T14:45:00" <= meeting.ends.latest < "2021-05-03T15"


@pytest.mark.parametrize(
    ("counted", "day"),
    [("On POD 2", "05"), ("Three days after the operation", "06"), ("A day before surgery", "02")],
)
def test_a_count_from_an_event_goes_on_the_calendar_with_it(counted, day):
    told = f"{counted} he [fainted].\n\nThe [operation] was [performed]"
    fainted = entry(timeline_of(f"{told} on 3 May 2021."), "fainted")
    assert (fainted.dated_by, fainted.begins.earliest[:10]) == ("counted", f"2021-05-{day}")
    undated = timeline_of(f"{told}.")
    assert entry(undated, "fainted").begins is None
    assert ("fainted" in undated.entries[0].text) == (day == "02")


@pytest.mark.parametrize(
    ("text", "word", "day"),
    [
        ("On 30 May 2021 he was [carrying] a ladder when he [fell].", "fell", "2021-05-30"),
        ("On 3 May 2021 the court [quashed] the [order] of 1 March 2020.", "quashed", "2021-05-03"),
        ("On 3 May 2021 the court [quashed] the [order] of 1 March 2020.", "order", "2020-03-01"),
        ("The firm [replied] in a letter of 3 May 2021.", "replied", "2021-05-03"),
        ("The case concerns a claim [lodged] on 3 May 2021.", "lodged", "2021-05-03"),
        ("It had not [run] since the [move] on 3 May 2021.", "move", "2021-05-03"),
        ("She [stayed] until 3 May 2021, when she [left].", "left", "2021-05-03"),
        ("It did not [recover] until 3 May 2021.", "recover", "2021-05-03"),
    ],
)
def test_a_time_reaches_the_event_that_it_governs(text, word, day):
    assert event(timeline_of(text), word).time.earliest[:10] == day


def test_documents_share_an_event_and_dispute_its_date():
    timeline = timeline_of(
        {
            "log.txt": "On 3 May 2021 Ray [replaced] the valve. On 4 May 2021 we [paid] Ray.",
            "mail.txt": "The valve was [replaced] on 4 May 2021. Ray was [paid] on 4 May 2021.",
        }
    )
    replaced, paid = entry(timeline, "replaced"), entry(timeline, "paid")
    assert {quote.source for quote in replaced.mentions} == {"log.txt", "mail.txt"}
    assert (replaced.disputed, replaced.when) == (True, "3 May 2021 or 4 May 2021")
    assert (paid.disputed, len(paid.mentions)) == (False, 2)
    (conflict,) = timeline.conflicts
    assert sorted(conflict.events) == replaced.events


def test_today_in_an_undated_note_belongs_to_that_note():
    timeline = timeline_of({"a": "It [rose] today.", "b": "We [left] yesterday."})
    assert timeline.before == []


def test_a_quote_of_an_endless_clause_is_cut_round_its_event():
    (quote,) = (
        timeline_of("The " + "very " * 80 + "old mill [fell] " + "down " * 30).entries[0].mentions
    )
    assert "mill fell" in quote.text
    assert len(quote.text) <= LONGEST_QUOTE


def test_the_table_marks_guesses_and_counts_what_it_leaves_out():
    timeline = timeline_of(
        "The ship [sailed] on 3 May 2021. A \x1b[31mstorm [rose]. Ships often [sink|ongoing]. "
        "We [thanked] him for Friday."
    )
    table = chronology_table(timeline, every=False, width=100, colour=False)
    lines = table.splitlines()
    assert lines[1].split()[1:4] == ["3", "May", "2021"]
    assert lines[2].split()[1] == "~"
    assert "\x1b" not in table
    assert "--all shows 1 more" in table
    assert 'dates no event: "Friday"' in table
    assert "[ongoing]" in chronology_table(timeline, every=True, width=100, colour=False)
    narrow = chronology_table(timeline, every=True, width=44, colour=False)
    assert max(map(len, narrow.splitlines())) <= 44
