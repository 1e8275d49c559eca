"""Carrying out one run of a plan: training, then predicting. Both resume."""

import hashlib
import json
import logging
from pathlib import Path

from filelock import FileLock

from closeread.batch.exports import read_predictions
from closeread.batch.job import Job, run_batch
from closeread.batch.state import State
from closeread.errors import InputError
from closeread.evaluation.report import Row
from closeread.evaluation.run import passages_for
from closeread.reproduction.plan import Run
from closeread.storage import make_folder, write_atomically
from closeread.training.recipe import read_recipe
from closeread.training.run_folder import RunFolder

RESULT_VERSION = 1
_log = logging.getLogger(__name__)


class RunResults:
    """`out` has a model folder for each run in runs/, and what each gave in results/."""

    def __init__(self, run: Run, out: Path) -> None:
        self.run = run
        self.model = out / "runs" / run.name
        self.results = out / "results" / run.name
        self._record = self.results / "result.json"

    def validation_f1(self) -> float | None:
        """None until the run has been trained to its end."""
        if not self._record.is_file():
            return None
        try:
            record = json.loads(self._record.read_bytes())
            is_newer = record["format_version"] > RESULT_VERSION
            data, f1 = (None, 0) if is_newer else (record["data"], record["validation"]["f1"])
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{self._record} is damaged: delete it, and run again") from error
        if is_newer:
            raise InputError(f"{self._record} was written by a newer closeread: upgrade to read it")
        if data != self._data_digest():
            raise InputError(f"{self.model} was trained on other data: choose another --out")
        return float(f1)

    def train(self, operational: dict[str, object]) -> bool:
        """Whether the run is finished, which a time limit can prevent."""
        if self.validation_f1() is not None:
            self._warn_of_a_changed_recipe()
            return True
        from closeread.training.run import train

        run = self.run
        _log.info("Training %s with %s", run.name, run.settings)
        overrides = run.settings | operational
        trained = train(run.recipe, train=run.train, out=self.model, overrides=overrides)
        if not (trained and trained.finished):
            return False
        record = {
            "format_version": RESULT_VERSION,
            "recipe": run.recipe,
            "recipe_settings": read_recipe(run.recipe),
            "settings": run.settings,
            "data": self._data_digest(),
            "validation": trained.scores,
        }
        make_folder(self.results)
        write_atomically(self._record, json.dumps(record, indent=2).encode())
        folder = RunFolder(self.model)
        for checkpoint in (folder.checkpoint, folder.best):  # Four times the model's own size.
            checkpoint.unlink(missing_ok=True)
        return True

    def predictions(self, test: Path, device: str) -> list[Row]:
        """In full precision, unless the run learned on an int8 encoder."""
        path = self.results / f"{test.stem}.jsonl"
        if device == "cpu" and not self.run.settings.get("export", True):
            device = "torch"
        precision = "int8" if self.run.settings.get("int8") and device == "cpu" else "fp32"
        job = Job(model=str(self.model.absolute()), precision=precision, device=device)
        # Another process that fills the same tables waits, and then finds the work done.
        with FileLock(self.results / "lock"):
            # The job's record is a hidden folder, which a copy of the results may lack.
            if State(path).exists() or not path.exists():
                run_batch(passages_for(test), job, path)
        return list(read_predictions(path))

    def _warn_of_a_changed_recipe(self) -> None:
        now = read_recipe(self.run.recipe)
        if json.loads(self._record.read_bytes()).get("recipe_settings", now) != now:
            _log.warning(
                "%s was trained with an earlier form of its recipe. To train it again, delete it "
                "and %s",
                self.model,
                self.results,
            )

    def _data_digest(self) -> str:
        return hashlib.sha256(b"".join(path.read_bytes() for path in self.run.train)).hexdigest()
