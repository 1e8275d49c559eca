import textwrap

import pytest
from chronology.marked_timelines import in_order, timeline_of

from closeread.text.sentences import find_sentences

SENTENCES = [
    "The survey team reached the hut on 3 April 2024 and repaired the roof with Norwegian timber.",
    "They left for Lake Tyin at 09:15 the next morning, and Dr Berg met them near Eidsbugarden.",
]


@pytest.mark.parametrize("quote", ["", "> "])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_narrow_wrap_splits_as_the_unwrapped_text_does(quote, line_end):
    for width in range(40, 56):
        lines = ["Findings", *textwrap.wrap(" ".join(SENTENCES), width - len(quote))]
        found = find_sentences(line_end.join(quote + line for line in lines))
        assert [" ".join(s.text.replace(">", "").split()) for s in found] == [
            "Findings",
            *SENTENCES,
        ]


def test_a_date_is_not_broken_even_on_a_short_line():
    assert len(find_sentences("> We met on 3\n> April.")) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Restarted the gateway and both proxies\nPaged the on-call engineer\nClosed the ticket",
        "Action items for week 3\nMarch budget approved",
    ],
)
def test_unmarked_items_stay_apart(text):
    assert [s.text for s in find_sentences(text)] == text.split("\n")


def test_long_syslog_lines_stay_apart_over_the_new_year():
    log = (
        "Dec 31 23:58:01 web1 sshd: [Accepted] publickey for ana from 10.0.0.5\n"
        "Dec 31 23:59:30 web1 kernel: Out of memory: [Killed] process 1999 (java)\n"
        "Jan  1 00:00:04 web1 systemd: [Stopped] Payments API."
    )
    assert in_order(timeline_of(log), "Accepted Killed Stopped")
