"""Files that each stand for a way of being misread."""

from pathlib import Path

import pytest

from closeread.documents.reading import read_document

pytest.importorskip("selectolax")
pytestmark = pytest.mark.filterwarnings("error::closeread.errors.CloseReadWarning")
FAULTS = Path(__file__).with_name("faults")


def sentences(name):
    document = read_document(FAULTS / name)
    return [
        " ".join(document.prose[sentence.start : sentence.end].split())
        for block in document.blocks
        if block.tells_events
        for sentence in block.sentences
    ]


RIGHT = {
    "running-footer.pdf": [
        "The ferry left port on 2 May 2019.",
        "Its engine failed near the outer buoy on 3 May 2019.",
        "A tug reached it the next day.",
        "The owner sold the ferry to a scrap yard on 20 June 2019.",
    ],
    "hyphenation.pdf": [
        "The north tank burst on 12 September 2021.",
        "The crew evacuated the yard, and the depot reopened in November 2021.",
    ],
    "two-columns-row-order.pdf": [
        "The old mill by the river burned down on 4 April 2015.",
        "The new school in the town opened on 9 October 2020.",
    ],
    "special-hyphens.docx": [
        "The pump failed on 3 May 2022.",
        "The fitter came on 4 May 2022.",
        "The yard flooded on 5 May 2022.",
        "The gate jammed on 6 May 2022.",
        "The shop closed on 2022-05-07.",
        "It reopened on 9 September 2022.",
    ],
    "del.html": ["The launch was delayed.", "It cost 10^6 in 2019[1]."],
    "superscript.docx": ["The pipe burst in 2019[1] and cost 10^6 euros."],
    "strike.docx": [
        "The launch was delayed.",
        "The pump failed.",
        "Custom wrapped.",
        "Control text.",
    ],
    "gb.html": ["Zhu 朱镕基 left."],
    "gb.eml": ["Zhu 朱镕基 left."],
    "sjis.html": ["Mr 髙橋 ① left."],
    "x.xhtml": ["Paweł left Łódź."],
    "late.html": ["Paweł left Łódź."],
    "a.mht": ["The pipe burst at the café."],
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_file_is_read_as_it_looks(name):
    assert sentences(f"reading/{name}") == RIGHT[name]


def test_a_reply_below_a_quote_is_outside_it():
    document = read_document(FAULTS / "reading/html-reply-below-quote.eml")
    quoted = {one.text: block.quoted for block in document.blocks for one in block.sentences}
    assert (quoted["Is the pump still noisy?"], quoted["We replaced it yesterday."]) == (1, 0)


@pytest.mark.parametrize("suffix", ["docx", "pdf"])
def test_one_story_has_the_same_sentences_in_every_format(suffix):
    plain = sentences("same-story/postmortem.txt")
    assert "14:44 Priya reverted the change." in plain
    assert sentences(f"same-story/postmortem.{suffix}") == plain
