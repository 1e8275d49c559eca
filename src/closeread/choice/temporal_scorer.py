"""Questions of order and time, put to the documents' chronology before any other model."""

from collections.abc import Callable
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from closeread.choice.results import Evidence
from closeread.choice.scoring import Request, Scorer, Verdict
from closeread.choice.temporal_queries import TemporalQuery
from closeread.questions.answering import Answerer
from closeread.reader import DEFAULT_MODEL, TemporalReader
from closeread.runtime.engine import Hardware
from closeread.runtime.folder import CONFIG

# The chronology gives no probabilities. The options that it passes over share this much.
_REST = 0.1


class TemporalScorer:
    """`otherwise` gives the scorer for what the chronology leaves open."""

    def __init__(
        self, otherwise: Callable[[], Scorer], hardware: Hardware, beside: Path | None
    ) -> None:
        self._otherwise, self._hardware, self._beside = otherwise, hardware, beside
        self._last: tuple[dict[str, str], Answerer] | None = None

    def __call__(self, request: Request, query: TemporalQuery) -> Verdict:
        findings = query.findings(self._answerer(request))
        holding = [index for index, finding in enumerate(findings) if finding.holds]
        if not holding:
            verdict = self._otherwise()(request)
            is_open = findings[verdict.logits.argmax()].holds is None and not query.compares
            return replace(verdict, supported=verdict.supported and is_open)
        if len(holding) > 1:
            kept = [request.options[index] for index in holding]
            verdict = self._otherwise()(replace(request, options=kept))
        else:
            quote = findings[holding[0]].quote
            assert quote is not None
            evidence = Evidence(quote.text, quote.start, quote.end, quote.source)
            verdict = Verdict(logits=np.zeros(1, np.float32), evidence=evidence, supported=True)
        others = max(len(findings) - len(holding), 1)
        low = verdict.logits.min() + np.log(_REST / (1 - _REST) / others)
        logits = np.full(len(findings), low, np.float32)
        logits[holding] = verdict.logits
        return replace(verdict, logits=logits)

    def _answerer(self, request: Request) -> Answerer:
        """Questions often come several to a text, so the last text stays read."""
        documents, last = dict(request.documents), self._last
        if last is None or last[0] != documents:
            case = self._reader.read(documents)
            self._last = last = documents, Answerer(case.chronology, case.extractive)
        return last[1]

    @cached_property
    def _reader(self) -> TemporalReader:
        """The shipped one, or its copy where `download --to` put it beside the choice model."""
        root = self._beside.resolve().parent if self._beside else None
        bundled = root and (root / "bases").is_dir() and (root / DEFAULT_MODEL / CONFIG).is_file()
        return TemporalReader.load(root if bundled else None, **asdict(self._hardware))
