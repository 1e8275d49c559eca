"""A sentence's clauses, built up from its segments and their verbs."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import Literal

from closeread.english import lexicon
from closeread.english.segments import (
    COORDINATORS,
    RELATIVES,
    SUBJECTS,
    Segment,
    segments_of,
    words_in,
)
from closeread.english.verbs import VerbGroup, Word, find_verb, is_adverb, is_gerund, is_past_form
from closeread.text.spans import Span

Role = Literal["main", "adverbial", "relative", "complement", "participle"]
_ALSO_PREPOSITIONS = lexicon.words("after before since until")


@dataclass(eq=False, kw_only=True)
class Clause:
    role: Role = "main"
    link: str = ""  # the connective that opens it, in lower case
    parent: "Clause | None" = None
    sibling: "Clause | None" = None  # the clause that "and", "but" or a comma joins it to
    words: list[int] = field(default_factory=list)  # its own, which an aside may interrupt
    verb: VerbGroup | None = None
    has_subject: bool = False


@dataclass(frozen=True)
class Parse:
    words: list[Word]
    clauses: list[Clause]  # in the order of their first words


def parse(text: str, sentence: Span, marked: Container[int], times: Sequence[Span]) -> Parse:
    """`marked` holds the starts of the words that may be events. `times` are never cut."""
    words = words_in(text, sentence, marked, times)
    builder = _Builder(words, list(segments_of(words)))
    return Parse(words, builder.build())


class _Builder:
    def __init__(self, words: list[Word], segments: list[Segment]) -> None:
        self.words, self.segments = words, segments
        self.verbs = [self._verb(segment) for segment in segments]
        self.clauses: list[Clause] = []
        self.waiting: Clause | None = None  # interrupted before its verb

    def _verb(self, segment: Segment) -> VerbGroup | None:
        verb = find_verb(self.words, segment.body, segment.stop, finite=False)
        if verb and verb.tense == "gerund":  # "Restarting it helped"
            finite = find_verb(self.words, verb.main + 1, segment.stop, finite=True)
            if finite and not segment.link and not segment.pause and finite.tense != "bare":
                return finite
        return verb

    def build(self) -> list[Clause]:
        current = self._open()
        for number, (segment, verb) in enumerate(zip(self.segments, self.verbs, strict=True)):
            if verb and self._is_adjective(segment, verb, current):
                verb = None
            if verb:
                current = self._with_verb(current, segment, verb)
            else:
                current = self._without_verb(current, segment, number)
            joins = not current.words and (current.link or current.sibling)
            is_preposition = segment.link in _ALSO_PREPOSITIONS and current.role == "main"
            first = segment.body - is_preposition if joins else segment.start
            current.words += range(first, segment.stop)
        clauses = [clause for clause in self.clauses if clause.words]
        for clause in clauses:
            if clause.parent and not clause.parent.words:
                clause.parent = None
            if clause.parent is None and clause.role != "main":
                # No main clause was found, so the connective has nothing to join.
                clause.role, clause.link = "main", ""
                if clause.words[0] == 1:
                    clause.words.insert(0, 0)
        return sorted(clauses, key=lambda clause: clause.words[0])

    def _open(self, role: Role = "main", link: str = "", parent: Clause | None = None) -> Clause:
        self.clauses.append(Clause(role=role, link=link, parent=parent))
        return self.clauses[-1]

    def _is_adjective(self, segment: Segment, verb: VerbGroup, current: Clause) -> bool:
        """In a list of things: "with fever, swelling and raised markers"."""
        word = self.words[verb.main]
        if segment.link not in ("", "and", "or") or segment.hard or verb.first != verb.main:
            return False
        after = self.words[verb.main + 1].lower if verb.main + 1 < segment.stop else ""
        article = self.words[max(0, segment.start - 2)].lower in ("a", "an") and bool(after)
        if (
            article
            and segment.pause
            and not segment.link
            and verb.first == segment.body
            and after not in lexicon.DETERMINERS | lexicon.PREPOSITIONS
        ):
            return True  # "a remote, wooded area"
        if verb.tense == "gerund":
            listed = current.verb and current.verb.tense != "gerund" and segment.link
            return bool(current.words) and (not after or bool(listed))
        if verb.tense == "bare":
            return bool(current.verb) and not self._takes_bare(current)
        follows_verb = after in lexicon.DETERMINERS | lexicon.PREPOSITIONS or not after
        return bool(current.verb) and not word.marked and not follows_verb

    def _takes_bare(self, clause: Clause) -> bool:
        return clause.verb is not None and clause.verb.tense in ("bare", "future", "present")

    def _without_verb(self, current: Clause, segment: Segment, number: int) -> Clause:
        if not current.verb:
            return current
        coming = next((n for n in range(number + 1, len(self.verbs)) if self.verbs[n]), None)
        if segment.hard:
            return self._beside(self._main_of(current), segment.link)
        if coming is None:
            return current
        later, first = self.segments[coming], self.words[min(segment.body, segment.stop - 1)]
        sets_scene = first.in_time or first.lower in lexicon.PREPOSITIONS or is_adverb(first.lower)
        verb = self.verbs[coming]
        lacks_subject = verb is not None and verb.first == later.body and not later.link
        if self.waiting and segment.pause and not segment.link and (sets_scene or lacks_subject):
            resumed, self.waiting = self.waiting, None
            return resumed
        is_plural = verb is not None and self.words[verb.first].lower in ("were", "are", "have")
        if segment.link == later.link == "and" and is_plural and coming == number + 1:
            return self._beside(current, "and")  # "and the pump and the valve were replaced"
        opens = segment.link in COORDINATORS and not later.link and later.pause
        if opens and (sets_scene or segment.body == segment.stop):
            return self._beside(self._main_of(current), segment.link)  # "and on Monday, we left"
        return current

    def _with_verb(self, current: Clause, segment: Segment, verb: VerbGroup) -> Clause:
        has_subject = any(
            not (word.opaque or is_adverb(word.lower) or word.lower in lexicon.PREPOSITIONS)
            for word in self.words[segment.body : verb.first]
        )
        role = self._role(segment, verb, has_subject, current)
        if role != "main":
            if not current.verb and current.role == "main":
                self.waiting = current
            clause = self._open(role, segment.link, current)
        elif not current.verb:
            clause = current
            has_subject |= any(not self.words[index].opaque for index in current.words)
        elif self.waiting and segment.link not in COORDINATORS:
            clause, self.waiting = self.waiting, None
            has_subject |= bool(clause.words)
        else:
            new_start = segment.hard or (has_subject and segment.pause)
            past = verb.tense == "past" and is_past_form(self.words[verb.first].lower)
            unlike = past and (
                current.verb.tense in ("gerund", "modal", "present", "future")
                or (
                    current.verb.tense == "pluperfect"
                    and current.role == "complement"
                    and not has_subject
                    and self.words[current.verb.main].lower == "been"
                )
            )
            resumes = (
                new_start or unlike or (current.role == "participle" and verb.tense != "gerund")
            )
            clause = self._beside(self._main_of(current) if resumes else current, segment.link)
        clause.verb, clause.has_subject = verb, has_subject
        return clause

    def _role(self, segment: Segment, verb: VerbGroup, has_subject: bool, current: Clause) -> Role:
        if segment.link in RELATIVES:
            return "relative"
        if segment.link == "that":
            return "complement" if has_subject and current.verb else "relative"
        subject = [word.lower for word in self.words[segment.body : verb.first]]
        if segment.link in _ALSO_PREPOSITIONS and not SUBJECTS.isdisjoint(subject[1:]):
            return "main"  # "after lunch we left"
        if segment.link and segment.link not in COORDINATORS:
            return "adverbial"
        opening = self.words[verb.first].lower
        if (
            not segment.link
            and is_gerund(opening)
            and (current.verb or self._main_follows(segment))
        ):
            return "participle"
        after = self.words[verb.main + 1].lower if verb.main + 1 < segment.stop else ""
        passive = verb.first == verb.main and after in ("by", "in", "under", "on", "with", "as")
        if not passive or segment.link or has_subject or verb.tense != "past":
            return "main"
        # "Born in Leeds, she ...", "the pump, made by Acme, failed"
        is_aside = (current.verb and not self.waiting) or self._main_follows(segment)
        return "participle" if is_aside else "main"

    def _main_follows(self, segment: Segment) -> bool:
        return any(
            verb and later.start > segment.start and not later.link and verb.tense != "gerund"
            for later, verb in zip(self.segments, self.verbs, strict=True)
        )

    def _main_of(self, clause: Clause) -> Clause:
        while clause.parent and clause.parent.verb:
            clause = clause.parent
        return clause

    def _beside(self, sibling: Clause, link: str) -> Clause:
        clause = self._open(sibling.role, link, sibling.parent)
        clause.sibling = sibling
        return clause
