"""A reader that answers by rule, and a batch to run with it in another process."""

import errno
import json
import os
import re
import subprocess
import sys
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path

from closeread.batch.job import Job, run_batch
from closeread.choice.results import Choice, Evidence
from closeread.chronology.results import Before, StatedTime, Timeline, TimelineEvent
from closeread.datasets.loading import open_dataset
from closeread.errors import CloseReadError, InputError, MissingExtraError, ModelError
from closeread.temporal.results import Answer, Event
from closeread.text.spans import Span

QUESTIONS = ("What happened first?", "What happened then?")


@dataclass
class Reader:
    """Events are the words that end in -ed. Some words in capitals make it fail."""

    fingerprint: str
    calls: list = field(default_factory=list)

    def _events(self, text, *questions):
        self.calls.append((text, *questions))
        words = " ".join((text, *questions))
        if "REFUSE" in words:
            raise InputError("too long")
        if "CRASH" in words:
            raise RuntimeError("out of order")
        if "UNLOAD" in words:
            raise ModelError("the model is gone")
        if "FULL" in words:
            raise OSError(errno.ENOSPC, "No space left on device")
        if "EXTRA" in words:
            raise MissingExtraError("needs the 'torch' extra")
        if (stall := os.environ.get("STALL_AT")) and stall in words:
            print("stalled", file=sys.stderr, flush=True)
            time.sleep(600)
        score = float("nan") if "NAN" in words else 0.75
        return [Event(m[0], m.start(), m.end(), score) for m in re.finditer(r"\S+ed\b", text)]

    def ask_many(self, text, questions, *, date=None, day_first=None):
        events = self._events(text, *questions)
        warnings = ["not English"] if "DOUBT" in text else []
        common = {"anchor": None, "relation": "before", "outcome": "answered", "warnings": warnings}
        return [Answer(question=question, events=events, **common) for question in questions]

    def timeline(self, text, date=None, *, day_first=None):
        when = date and StatedTime(text[:1], 0, 1, date, date, day_first is None)
        common = {"sentence": Span.of(text, 0, len(text)), "status": "happened", "time": when}
        events = [
            TimelineEvent(id=number, phrase=event.text, **asdict(event), **common)
            for number, event in enumerate(self._events(text))
        ]
        before = [Before(earlier=e.id - 1, later=e.id, score=1, basis="model") for e in events[1:]]
        return Timeline(events=events, before=before, overlaps=[], conflicts=[])

    def choose(self, text, question, options, *, every_window=False):
        text = text if isinstance(text, str) else " ".join(text)
        self._events(text, question)
        index = next(number for number, option in enumerate(options) if option in text)
        start = text.index(options[index])
        return Choice(
            question=question,
            options=options,
            answer=options[index],
            index=index,
            scores=[float(number == index) for number in range(len(options))],
            evidence=Evidence(options[index], start, start + len(options[index]), "text"),
            warnings=["every window"] if every_window else [],
        )


def load(job, kind):
    if log := os.environ.get("LOAD_LOG"):
        with Path(log).open("a") as file:
            file.write(f"{os.getpid()}\n")
        # After the driver, the first Ray worker waits for the second, or it would do all the work.
        while len(Path(log).read_text().split()) == 2:
            time.sleep(0.1)
    return Reader(f"{kind} {job.model}")


def load_from_folder(job, kind):
    """Each process that loads the model leaves its closeread variables in the model's folder."""
    folder = Path(job.model)
    if not (folder / "weights").is_file():
        raise ModelError(f"there is no model folder {folder}")
    fingerprint = (folder / "weights").read_text()
    if (folder / "only here").exists():
        (folder / "weights").unlink()
    ours = {name: value for name, value in os.environ.items() if name.startswith("CLOSEREAD_")}
    (folder / "variables.json").write_text(json.dumps(ours))
    return Reader(fingerprint)


def job(**settings):
    return Job(loader=load, **settings)


@dataclass
class Examples:
    kind: str
    examples: list
    format: str = "fake"
    files: tuple = ()
    encoding: str | None = None

    def __iter__(self):
        return iter(self.examples)


def write_documents(path, count):
    """Of every ten, one fails and one has a warning."""
    marks = {3: "REFUSE", 5: "DOUBT"}
    texts = [f"Café {n}: it rained and flooded. {marks.get(n % 10, '')}" for n in range(count)]
    rows = [{"id": f"d{number}", "text": text} for number, text in enumerate(texts)]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def run(data, out, *, ray_address=None, **settings):
    settings = {"questions": QUESTIONS, **settings}
    return run_batch(open_dataset(data), job(**settings), Path(out), ray_address=ray_address)


def start(data, out, *, program="from batch.fakes import main; main()", **variables):
    """`run` in a process of its own."""
    paths = [str(Path(__file__).parents[1]), *sys.path]
    return subprocess.Popen(
        [sys.executable, "-c", program, str(data), str(out)],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(paths), **variables},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def main():
    import resource
    import signal

    from closeread.batch import output

    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background shell ignores it.
    output.COMMIT_SECONDS = 0  # so that what is on disk does not depend on the clock
    if limit := os.environ.get("FILE_SIZE_LIMIT"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (int(limit), int(limit)))
    try:
        run(Path(sys.argv[1]), sys.argv[2])
    except CloseReadError as error:
        sys.exit(str(error))
