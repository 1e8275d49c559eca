"""From each word's probability to a set of answers."""

from dataclasses import dataclass

import numpy as np

from closeread.arrays import Bools, Floats, logit, sigmoid
from closeread.settings import bounded


@dataclass(frozen=True, kw_only=True)
class Decision:
    threshold: float = bounded(0.5, high=1)  # the paper's tau
    candidate_threshold: float = bounded(0.02, high=1)  # on the event head, in a tagger's place
    no_answer_threshold: float = bounded(0.5, high=1)
    temperature: float = bounded(1.0, low=0.1)  # on the scores that are shown; it decides nothing

    def scores(self, logits: Floats) -> Floats:
        """For the words that are returned.

        One under the threshold is returned because the no-answer head vouches for it, and is right
        as often as one at the threshold.
        """
        return sigmoid(np.maximum(logits, logit(self.threshold)) / self.temperature)

    def choose(self, answers: Floats, events: Floats, no_answer: float | None) -> Bools:
        answers = answers * (events >= self.candidate_threshold)
        if no_answer is None:
            return answers > self.threshold
        if no_answer > self.no_answer_threshold or not answers.any():
            return np.zeros(len(answers), bool)
        # Given that there is an answer, each word is likelier, and the best one is in it.
        given_any = answers / max(1 - no_answer, answers.max())
        chosen: Bools = (given_any > self.threshold) | (answers == answers.max())
        return chosen
