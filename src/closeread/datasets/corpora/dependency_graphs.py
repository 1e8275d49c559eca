"""Temporal dependency graphs of Wikinews articles (Yao et al. 2020)."""

import re
from collections.abc import Iterator
from itertools import accumulate

from closeread.datasets.corpora.annotation import WRITING, Annotation
from closeread.datasets.corpora.detokenising import detokenise
from closeread.datasets.corpora.heads import Heads
from closeread.datasets.corpora.ordering import Relation
from closeread.datasets.corpora.periods import day_in
from closeread.datasets.examples import BadRow, TemporalPassage
from closeread.errors import InputError
from closeread.text.spans import Span

_NODE = r"-?\d{1,9}_-?\d{1,9}_-?\d{1,9}"  # the sentence, and the first and last token in it
_EDGE = re.compile(rf"({_NODE})\s+(Event|Timex)\s+({_NODE})\s+(\S+)")
# How the child lies to its parent.
_RELATIONS: dict[str, Relation | None] = {
    "before": "before",
    "after": "after",
    "overlap": "overlaps",
    "included": "within",
    "Depend-on": None,
}

Lines = list[tuple[int, str]]


def scan_dependency_graphs(content: str, source: str) -> Iterator[TemporalPassage | BadRow]:
    articles: list[Lines] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", content), 1):
        if line.strip():
            if line.lstrip().startswith("filename:") or not articles:
                articles.append([])
            articles[-1].append((number, line.strip()))
    for lines in articles:
        found = re.match(r'filename:\s*<doc id="([^"]+)"', lines[0][1])
        name = f"news-{found[1]}" if found else ""
        try:
            if not found:
                raise InputError(f'line {lines[0][0]}: an article starts with filename:<doc id="…"')
            yield _article(name, lines)
        except InputError as error:
            yield BadRow(keys={"passage_id": name}, error=f"{source}, {error}")


def _article(name: str, lines: Lines) -> TemporalPassage:
    divide = next((i for i, (_, line) in enumerate(lines) if line == "EDGE_LIST"), 0)
    if divide < 2:
        raise InputError(f"line {lines[0][0]}: the article needs sentences, then a line EDGE_LIST")
    sentences = [line.split() for _, line in lines[1:divide]]
    text, tokens = detokenise([sentences[0], [token for s in sentences[1:] for token in s]])
    starts = [0, *accumulate(map(len, sentences))]
    heads = Heads(text)

    def span_of(node: str, number: int) -> Span:
        sentence, first, last = map(int, node.split("_"))
        if not (0 <= sentence < len(sentences) and 0 <= first <= last < len(sentences[sentence])):
            raise InputError(f"line {number}: the article has no tokens at {node}")
        at = starts[sentence]
        return Span.of(text, tokens[at + first].start, tokens[at + last].end)

    annotation = Annotation()
    for number, line in lines[divide + 1 :]:
        edge = _EDGE.fullmatch(line)
        if not edge or edge[4] not in _RELATIONS:
            raise InputError(
                f"line {number}: an edge has a child, Event or Timex, a parent, and one of "
                + ", ".join(_RELATIONS)
            )
        child, kind, parent, label = edge.groups()
        span = span_of(child, number)
        if kind == "Timex":
            if not child.startswith("0_"):
                annotation.times[child] = span
        elif head := heads.of(span.start, span.end):
            annotation.events[child] = head
        if (relation := _RELATIONS[label]) is None or parent.startswith("-"):
            continue
        span_of(parent, number)
        # Annotators chose the date line only where no time in the text would do.
        if parent.startswith("0_") and relation != "within":
            annotation.undated.add(child)
            parent = WRITING
        elif relation == "within":
            annotation.dated.append((child, parent))
        annotation.relations.append((child, relation, parent))
    date = day_in(text.partition("\n")[0])
    try:
        return TemporalPassage(id=name, text=text, links=annotation.links(), date=date)
    except InputError as error:
        raise InputError(f"line {lines[0][0]}: {error}") from error
