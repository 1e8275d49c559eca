"""The XML of the Content Annotation Tool (CAT), in which MEANTIME and EventStoryLine come."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element, ParseError

from closeread.datasets.corpora.annotation import WRITING, Annotation
from closeread.datasets.corpora.detokenising import detokenise
from closeread.datasets.corpora.ordering import Relation
from closeread.errors import InputError
from closeread.text.spans import Span


@dataclass(frozen=True)
class CatFile:
    sentences: dict[int, list[str]]  # token ids, by the sentence's number
    tokens: dict[str, str]
    markables: dict[str, Element]
    relations: list[Element]

    def written(
        self, paragraphs: Sequence[Sequence[str]], *, split_words: bool = False
    ) -> tuple[str, dict[str, Span]]:
        """The text of these token ids, and the span of each markable that lies within it."""
        words = [[self.tokens[token] for token in paragraph] for paragraph in paragraphs]
        text, places = detokenise(words, split_words=split_words)
        place = dict(zip((t for paragraph in paragraphs for t in paragraph), places, strict=True))
        spans = {}
        for name, markable in self.markables.items():
            own = [place[token] for token in anchors(markable) if token in place]
            if own and len(own) == len(anchors(markable)):
                spans[name] = Span.of(text, min(s.start for s in own), max(s.end for s in own))
        return text, spans

    def time_links(self) -> Iterator[tuple[str, str, str, Element]]:
        """Source, relation name and target. Both corpora have a few links with a loose end."""
        for link in self.relations:
            sources, targets = ends(link, "source"), ends(link, "target")
            if link.tag == "TLINK" and sources and targets:
                yield sources[0], link.get("relType", link.get("reltype", "")), targets[0], link


def parse_cat(content: str) -> CatFile:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import fromstring

    try:
        root = fromstring(content.lstrip(), forbid_dtd=True)
    except DefusedXmlException as error:
        raise InputError("XML with a DOCTYPE or entities of its own is not read") from error
    except ParseError as error:
        raise InputError(f"the XML is damaged: {error}") from error
    if root.find("token") is None or root.find("Markables") is None:
        raise InputError("this is not CAT XML, which has <token> and <Markables> elements")
    sentences: dict[int, list[str]] = {}
    tokens = {}
    for number, token in enumerate(root.findall("token"), 1):
        name, sentence = token.get("t_id"), token.get("sentence", "")
        if name is None or name in tokens or not (sentence.isdecimal() and len(sentence) < 10):
            raise InputError(f"token {number} needs a t_id of its own and a sentence number")
        tokens[name] = (token.text or "").strip()
        sentences.setdefault(int(sentence), []).append(name)
    markables = {markable.get("m_id", ""): markable for markable in root.findall("Markables/*")}
    for name, markable in markables.items():
        if missing := [token for token in anchors(markable) if token not in tokens]:
            raise InputError(f"markable {name} names token {missing[0]}, which is not there")
    return CatFile(sentences, tokens, markables, root.findall("Relations/*"))


def anchors(markable: Element) -> list[str]:
    return [anchor.get("t_id", "") for anchor in markable.findall("token_anchor")]


def ends(link: Element, role: str) -> list[str]:
    return [end.get("m_id", "") for end in link.findall(role)]


def relate(
    annotation: Annotation, source: str, relation: Relation, target: str, date_lines: set[str]
) -> None:
    """An event "before" the date line may be earlier on that day; one "within" it is on the day."""
    if relation in ("before", "after", "overlaps"):
        source, target = (WRITING if name in date_lines else name for name in (source, target))
    annotation.relations.append((source, relation, target))
