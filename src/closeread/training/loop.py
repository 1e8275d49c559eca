"""The one training loop: any task, on any hardware that Accelerate can drive."""

import logging
import math
import random
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

import torch
from accelerate import Accelerator
from torch.utils.data import DataLoader, Dataset
from tqdm import tqdm

from closeread.encoder.weights import trainable_parameters
from closeread.errors import InputError
from closeread.training.checkpoints import Progress, load_checkpoint, save_checkpoint
from closeread.training.run_folder import RunFolder
from closeread.training.settings import LoopSettings
from closeread.training.task import Task

_LOG_EVERY = 50
_log = logging.getLogger(__name__)


Batches = list[tuple[float, Any]]  # each prepared, with its share of the step


class _Steps(Dataset[Batches]):
    def __init__(self, batches: Callable[[int], Batches]) -> None:
        self.batches = batches

    def __getitem__(self, step: int) -> Batches:
        return self.batches(step)


class Loop:
    """All randomness is seeded by step, so a resumed run equals one that never stopped."""

    def __init__(
        self, task: Task, settings: LoopSettings, run: RunFolder, accelerator: Accelerator
    ) -> None:
        self.task, self.settings, self.run, self.accelerator = task, settings, run, accelerator
        self.step_size = settings.batch_size * settings.accumulation * accelerator.num_processes
        self.groups = task.groups()
        self._shuffled: tuple[int, list[int]] = (-1, [])
        self.epoch_steps = math.ceil(len(task) / self.step_size)
        self.total_steps = self.epoch_steps * settings.epochs
        self.model, self.optimizer = accelerator.prepare(task, _optimizer(task, settings))
        self.peak_rates = [group["lr"] for group in self.optimizer.param_groups]
        self.progress = Progress()
        if run.checkpoint.is_file():
            self.progress = load_checkpoint(run.checkpoint, task.network, self.optimizer)
            if accelerator.scaler and self.progress.loss_scaler:
                accelerator.scaler.load_state_dict(self.progress.loss_scaler)
            _log.info("Resuming at step %d of %d", self.progress.step, self.total_steps)

    def train(self) -> Progress:
        settings, progress = self.settings, self.progress
        started = saved = time.monotonic()
        earlier_seconds = progress.seconds
        losses: dict[str, list[float]] = defaultdict(list)
        bar = tqdm(
            desc="Training",
            total=self.total_steps,
            initial=progress.step,
            unit="step",
            smoothing=0.02,
            mininterval=1,
            disable=not self.accelerator.is_main_process,
        )
        steps = range(progress.step, self.total_steps)
        for batches in DataLoader(
            _Steps(self._batches),
            None,
            sampler=steps,
            num_workers=settings.workers,
            collate_fn=list,
        ):
            for name, value in self._step(batches).items():
                losses[name].append(value)
            progress.step += 1
            now = time.monotonic()
            progress.seconds = earlier_seconds + now - started
            out_of_time = self._any(0 < settings.time_limit_minutes * 60 < now - started)
            validating = self._validation_is_due()
            if validating or out_of_time or progress.step % _LOG_EVERY == 0:
                means = {name: round(sum(some) / len(some), 4) for name, some in losses.items()}
                bar.set_postfix(loss=sum(means.values()), refresh=False)
                self._record(means, validating=validating)
                losses.clear()
            if validating or out_of_time or now - saved >= settings.checkpoint_seconds:
                self._save()
                saved = time.monotonic()
            bar.update()
            if out_of_time:
                break
        bar.close()
        self.accelerator.wait_for_everyone()
        return progress

    def load_best(self) -> Progress:
        """Puts the best weights so far in the network, and gives the progress that they had made.

        Those at a time limit compete only now, so that a stop can't change the finished model.
        """
        if not self._validation_is_due():
            scores = self._validate()
            if self._is_best(scores):
                return replace(self.progress, best=scores, best_settings=self.task.model_settings())
        return load_checkpoint(self.run.best, self.task.network, None)

    def _validation_is_due(self) -> bool:
        periods = (self.epoch_steps, self.settings.validate_every)
        return any(period and self.progress.step % period == 0 for period in periods)

    @torch.no_grad()
    def _validate(self) -> dict[str, float]:
        return self.task.eval().validate()

    def _is_best(self, scores: dict[str, float]) -> bool:
        return self.progress.best is None or scores["f1"] >= self.progress.best["f1"]

    def _any(self, flag: bool) -> bool:
        """Processes must agree to stop, and their clocks differ."""
        total = self.accelerator.reduce(torch.tensor(float(flag), device=self.accelerator.device))
        return bool(total > 0)

    def _batches(self, number: int) -> Batches:
        """This process's batches for a step."""
        epoch, step = divmod(number, self.epoch_steps)
        if self._shuffled[0] != epoch:
            groups = list(self.groups)
            random.Random(f"{self.settings.seed} {epoch}").shuffle(groups)
            self._shuffled = epoch, [index for group in groups for index in group]
        chosen = self._shuffled[1][step * self.step_size : (step + 1) * self.step_size]
        # Every process must take part in a step, even an epoch's short last one.
        # Each takes a run of examples, which keeps groups together.
        index, count = self.accelerator.process_index, self.accelerator.num_processes
        mine = chosen[index * len(chosen) // count : (index + 1) * len(chosen) // count]
        mine = mine or chosen[:1]
        size = self.settings.batch_size
        batches = [mine[start : start + size] for start in range(0, len(mine), size)]
        rng = random.Random(f"{self.settings.seed} {number} {index} batches")
        return [(len(one) / len(mine), self.task.prepare(one, rng)) for one in batches]

    def _step(self, batches: Batches) -> dict[str, float]:
        accelerator, step = self.accelerator, self.progress.step
        rng = random.Random(f"{self.settings.seed} {step} {accelerator.process_index}")
        torch.manual_seed(rng.getrandbits(63))
        for group, peak in zip(self.optimizer.param_groups, self.peak_rates, strict=True):
            group["lr"] = peak * rate_factor(step, self.total_steps, self.settings)
        self.task.step = step
        self.model.train()
        sums: dict[str, Any] = defaultdict(float)
        for number, (share, batch) in enumerate(batches, 1):
            with nullcontext() if number == len(batches) else accelerator.no_sync(self.model):
                losses = self.model(batch, rng)
                accelerator.backward(share * sum(losses.values()))
            for name, loss in losses.items():
                sums[name] += share * loss.detach().float()
        # One wait for the device, not one for each loss.
        totals = dict(zip(sums, torch.stack(list(sums.values())).tolist(), strict=True))
        if not math.isfinite(sum(totals.values())) and not accelerator.scaler:
            raise InputError(f"the loss is not finite at step {step}: lower learning_rate")
        parameters = [one for group in self.optimizer.param_groups for one in group["params"]]
        accelerator.clip_grad_norm_(parameters, self.settings.max_gradient_norm)
        self.optimizer.step()
        self.optimizer.zero_grad()
        return totals

    def _record(self, losses: dict[str, float], *, validating: bool) -> None:
        if not self.accelerator.is_main_process:
            return
        progress = self.progress
        epoch = round(progress.step / self.epoch_steps, 2)
        row = {"step": progress.step, "epoch": epoch, "seconds": round(progress.seconds)}
        if not validating:
            progress.log.append({**row, "losses": losses})
            return
        scores = self._validate()
        progress.log.append({**row, "losses": losses, "validation": scores})
        _log.info("Epoch %s: %s", epoch, ", ".join(f"{k} {v}" for k, v in scores.items()))
        if self._is_best(scores):
            progress.best, progress.best_settings = scores, self.task.model_settings()
            save_checkpoint(self.run.best, self.task.network, progress, None)

    def _save(self) -> None:
        if self.accelerator.is_main_process:
            if self.accelerator.scaler:
                self.progress.loss_scaler = self.accelerator.scaler.state_dict()
            save_checkpoint(self.run.checkpoint, self.task.network, self.progress, self.optimizer)
            self.run.write_metrics(self.progress.log)


def rate_factor(step: int, total: int, settings: LoopSettings) -> float:
    warmup = math.ceil(settings.warmup * total)
    if step < warmup:
        return (step + 1) / warmup
    return 1.0 if settings.schedule == "constant" else (total - step) / (total - warmup)


def _optimizer(task: Task, settings: LoopSettings) -> torch.optim.Optimizer:
    groups = defaultdict(list)
    for name, parameter in trainable_parameters(task.network).items():
        rate = settings.learning_rate
        if not name.startswith("encoder."):
            rate = settings.head_learning_rate or rate
        groups[rate, settings.weight_decay if parameter.ndim > 1 else 0.0].append(parameter)
    return torch.optim.AdamW(
        [{"params": some, "lr": lr, "weight_decay": decay} for (lr, decay), some in groups.items()],
        betas=(0.9, settings.beta2),
        fused=True,
    )
