"""Readers with rules simple enough to predict, and a real server to put them in.

An event is a word that ends in "ed". Events follow one another in the text's order, except that
one after "while" overlaps the one before it, and one after "perhaps" is weak and unordered.
"""

import re
import socket
import threading
from contextlib import contextmanager
from itertools import pairwise

import uvicorn
from rule_scanner import rule_reader

from closeread.choice.results import Choice, Evidence
from closeread.chronology.results import Before, Overlap, StatedTime, Timeline, TimelineEvent
from closeread.errors import InputError
from closeread.temporal.results import Answer, Event
from closeread.text.spans import Span
from closeread.web.app import create_app

STORY = (
    "🔥👩‍🚒 The pump failed at 09:20. 𝒜n alarm sounded at 09:21 while water leaked. "
    "The crew arrived. Perhaps someone slipped. The plant never closed."
)
# With a dispute, a conflict, a time that dates nothing, and both years and minutes.
CASE = {
    "letter.txt": (
        "🔥 We installed the plant in May 2019. The inspector condemned the north boiler on "
        "15 March 2024. The insurer settled the claim with a cheque for the full sum on "
        "2 April 2024. We never appealed."
    ),
    "log.txt": (
        "2024-03-14 09:20 The pump failed.\r\n"
        "2024-03-14 09:25 An alarm sounded.\r\n"
        "2024-03-14 09:50 The crew arrived.\r\n"
        "2024-03-14 10:30 The fan failed.\r\n"
    ),
    "report.txt": (
        "The inspector condemned the north boiler on 16 March 2024. Water leaked from 09:30 to "
        "10:15 on 14 March 2024. The roof collapsed on Monday 19 March 2024. "
        "See Smith v Jones [1998] 2 AC 10."
    ),
}
MARKUP = '</script><img src=x onerror="broken=1"><!--<script>'


def spans(pattern, text):
    return [Span.of(text, *found.span()) for found in re.finditer(pattern, text)]


def require_text(text):
    if not text.strip():
        raise InputError("The text is empty")


class FakeTemporal:
    def read(self, documents, **settings):
        """The real chronology, over the rule of rule_scanner.py in place of the network."""
        return rule_reader().read(documents, **settings)

    def timeline(self, text, date=None, *, day_first=None):
        require_text(text)
        events, chain, overlaps = [], [], []
        for clause in spans(r"(?:while )?\S(?:(?! while )[^.,\n])*", text):
            for word in spans(r"\w+ed\b", clause.text):
                event = self._event(len(events), text, clause, word, date)
                if clause.text.startswith("while") and chain:
                    overlaps.append(Overlap(a=chain[-1].id, b=event.id, score=0.8))
                elif event.status != "uncertain":
                    chain.append(event)
                events.append(event)
        before = [
            Before(earlier=a.id, later=b.id, score=0.95, basis="stated_times")
            if a.time and b.time
            else Before(earlier=a.id, later=b.id, score=0.7, basis="model")
            for a, b in pairwise(chain)
        ]
        return Timeline(
            events=events, before=before, overlaps=overlaps, conflicts=[], document=text
        )

    def _event(self, number, text, clause, word, date):
        time = None
        for clock in spans(r"\d\d:\d\d", clause.text):
            bound = date and f"{date}T{clock.text}:00"
            start, end = clause.start + clock.start, clause.start + clock.end
            time = StatedTime(clock.text, start, end, bound, bound, False)
        status = "negated" if "never" in clause.text else "happened"
        status = "uncertain" if "perhaps" in clause.text.lower() else status
        return TimelineEvent(
            id=number,
            text=word.text,
            start=clause.start + word.start,
            end=clause.start + word.end,
            score=0.3 if status == "uncertain" else 0.9,
            phrase=clause.text.lstrip("., "),
            sentence=clause,
            status=status,
            time=time,
        )

    def ask_many(self, text, questions, *, date=None, day_first=None, anchor_at=None, **_):
        text = text if isinstance(text, str) else text[0].text  # The command passes documents.
        return [self._ask(text, question, anchor_at) for question in questions]

    def _ask(self, text, question, anchor_at):
        """The anchor is the question's last word, and the answer the events on one side of it."""
        require_text(text)
        relation, named = spans("before|during|after", question)[:1], spans(r"\w+", question)[-1:]
        fits = spans(re.escape(named[0].text), text) if relation else []
        anchor = next((fit for fit in fits if anchor_at in (None, fit.start)), None)
        events = [
            Event(event.text, event.start, event.end, event.score)
            for event in (self.timeline(text).events if anchor else [])
            if event.start != anchor.start
            and (event.start < anchor.start) == (relation[0].text == "before")
        ]
        failure = "none" if anchor else "anchor_not_found" if relation else "not_temporal"
        return Answer(
            question=question,
            events=events,
            anchor=anchor,
            relation=relation[0].text if relation else "",
            outcome="answered" if events else failure,
            event_words=named,
            relation_words=relation,
            other_anchors=[fit for fit in fits if fit != anchor],
            document=text,
        )


class FakeChoice:
    def choose(self, text, question, options, *, every_window=False):
        """The option that occurs most often; the evidence is the first sentence that has it."""
        if not isinstance(text, dict):
            texts = [text] if isinstance(text, str) else text
            text = {f"document {number}": each for number, each in enumerate(texts, 1)}
        require_text("".join(text.values()))
        if len(options) < 2:
            raise InputError("Give at least two options")
        counts = [1 + 8 * " ".join(text.values()).count(option) for option in options]
        index = counts.index(max(counts))
        sentences = [
            Evidence(span.text, span.start, span.end, name)
            for name, document in text.items()
            for span in spans(r"\S[^.]*\.?", document)
        ]
        return Choice(
            question=question,
            options=options,
            answer=options[index],
            index=index,
            scores=[count / sum(counts) for count in counts],
            evidence=max(sentences, key=lambda sentence: options[index] in sentence.text),
            documents=text,
        )


def fake_app(**settings):
    return create_app(**{"load_temporal": FakeTemporal, "load_choice": FakeChoice, **settings})


@contextmanager
def running(app):
    """Serve `app` on a free loopback port, and give its address."""
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join(30)
