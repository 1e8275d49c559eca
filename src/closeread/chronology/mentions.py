"""The places in a document that tell of an event, and the clauses that hold them."""

from dataclasses import dataclass, field
from typing import Literal

from closeread.arrays import Floats
from closeread.datasets.examples import Status
from closeread.documents.blocks import Block
from closeread.documents.document import Document
from closeread.english.clauses import Clause, Parse
from closeread.english.verbs import Tense
from closeread.text.spans import Span
from closeread.timex.values import Setting, Time

TIMELINE_ROWS = 4  # A document with this many timed lines has its own list of what mattered.
# What a heading says of the text below it.
Topic = Literal["timeline", "advice", "argument", "other"]


@dataclass(frozen=True, eq=False, slots=True)
class Linked:
    """What the network's link heads say of an event word."""

    key: float  # the log odds that a chronology should show it
    identity: Floats  # for `affinity`


@dataclass(eq=False, kw_only=True)
class Mention:
    """The word that stands for an event: its verb or its noun."""

    document: Document = field(repr=False)
    span: Span
    sentence: Span = field(repr=False)
    status: Status
    score: float  # that it is an event, by the network
    is_noun: bool = False
    statement: "Statement | None" = field(default=None, repr=False)
    word: int = 0  # its index in the statement's parse
    linked: Linked | None = field(default=None, repr=False)


@dataclass(eq=False, kw_only=True)
class Statement:
    """A clause that tells of an event."""

    block: Block = field(repr=False)
    section: int  # how many headings and messages lie above it
    topic: Topic
    parse: Parse = field(repr=False)
    clause: Clause = field(repr=False)
    head: Mention
    mentions: list[Mention]  # the head among them
    setting: Setting | None
    times: list[Time]  # those told in it
    parent: "Statement | None" = field(default=None, repr=False)
    sibling: "Statement | None" = field(default=None, repr=False)
    opens_entry: bool = False  # it is in the first sentence that tells anything under its stamp
    attributes: bool = False  # it only says where its complement comes from: "the data showed"

    @property
    def tense(self) -> Tense | None:
        return self.clause.verb.tense if self.clause.verb else None

    @property
    def is_main(self) -> bool:
        """Whether the sentence asserts it, rather than takes it as known."""
        if self.clause.role == "complement":
            return self.parent is not None and self.parent.attributes
        return self.clause.role == "main" and not self.attributes

    @property
    def looks_back(self) -> bool:
        """Whether it lies before the story's time: "had left", and what "and" joins to that."""
        is_joined = self.sibling and self.clause.link in ("and", "but")
        return self.tense == "pluperfect" or bool(
            is_joined and self.sibling and self.sibling.looks_back
        )

    @property
    def is_stamped(self) -> bool:
        """Whether it stands in a timed line, or under a timed heading."""
        return self.setting is not None and self.setting.basis in ("stamp", "heading")
