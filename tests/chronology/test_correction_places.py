"""A correction finds its words again, or says that it can't. It never settles for others."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from closeread.chronology.corrections.places import Location, PlaceFinder, PlaceNotFoundError
from closeread.errors import InputError

NOTE = (
    "The night shift began as usual. At 09:20 the pump failed, and the alarm sounded.\n"
    "The crew worked through lunch. At 14:00 the pump failed, so they shut the plant."
)


def place_of(text, words, nth=0, source="note.txt"):
    start = -1
    for _ in range(nth + 1):
        start = text.index(words, start + 1)
    return PlaceFinder({source: text}).describe(Location(source, start, start + len(words)))


def start_in(text, place):
    return PlaceFinder({"other.txt": NOTE, "note.txt": text}).find(place).start


@given(
    st.lists(st.sampled_from(["a", "b", "pump ", " ", "\r\n", "🔥", "\t  "]), min_size=1), st.data()
)
def test_any_words_are_found_where_they_were(pieces, data):
    text = "".join(pieces) * data.draw(st.integers(1, 6))
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, len(text)))
    finder, words = PlaceFinder({"": text}), text[start:end]
    if not words.strip():
        with pytest.raises(InputError, match="needs some words"):
            finder.describe(Location("", start, end))
        return
    first = start + len(words) - len(words.lstrip())
    found = finder.find(finder.describe(Location("", start, end)))
    assert found == Location("", first, start + len(words.rstrip()))


@pytest.mark.parametrize(
    "edited",
    [
        f"A new first paragraph.\n\n{NOTE}\n\nAnd a last one.",
        NOTE.replace(" ", "\r\n  "),
        NOTE.replace("14:00", "14:05"),
        NOTE.replace("so they shut", "so we closed"),
        f"Last year the pump failed too. {NOTE}",
        NOTE.splitlines()[1],
    ],
)
def test_a_place_survives_edits_elsewhere(edited):
    start = start_in(edited, place_of(NOTE, "the pump failed", 1))
    assert edited[start:].split()[:4] == ["the", "pump", "failed,", "so"]


@pytest.mark.parametrize(
    ("edited", "cause"),
    [
        (NOTE.replace("pump", "fan"), "no longer in note.txt"),
        (NOTE.splitlines()[0], "the text around them is different"),
        (f"{NOTE}\n{NOTE}\n".replace("plant.\n", "plant. "), "not clear"),
    ],
)
def test_words_that_are_gone_or_doubled_are_reported(edited, cause):
    with pytest.raises(PlaceNotFoundError, match=cause):
        start_in(edited, place_of(NOTE, "the pump failed", 1))


@pytest.mark.parametrize("count", [2, 3, 40])
@pytest.mark.parametrize("nth", [0, 1])
def test_a_deleted_line_does_not_pass_its_correction_to_a_twin(count, nth):
    def log(lines):
        return "The log of that night begins here.\n" + "Pump 2 failed.\n" * lines + "It ends here."

    place = place_of(log(count), "Pump 2 failed.", nth)
    assert start_in(f"Title\n{log(count)}", place) == len("Title\n") + 35 + 15 * nth
    with pytest.raises(PlaceNotFoundError):
        start_in(log(count - 1), place)


@pytest.mark.parametrize(
    ("saved", "sources", "found"),
    [
        ("note.txt", ["case/note.txt", "case/a-note.txt"], "case/note.txt"),
        ("case\\note.txt", ["note.txt"], "note.txt"),
        ("note.txt", ["note.txt", "old/note.txt"], "note.txt"),
        ("text", ["note.txt"], "note.txt"),
        ("2023/note.txt", ["2024/note.txt"], None),
        ("note.txt", ["a/note.txt", "b/note.txt"], None),
    ],
)
def test_a_document_is_known_by_the_end_of_its_path(saved, sources, found):
    finder, place = PlaceFinder(dict.fromkeys(sources, NOTE)), place_of(NOTE, "alarm", 0, saved)
    if found:
        assert finder.find(place).source == found
    else:
        with pytest.raises(PlaceNotFoundError):
            finder.find(place)
