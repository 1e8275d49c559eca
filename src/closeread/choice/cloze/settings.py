"""The settings of the cloze network."""

from dataclasses import dataclass

from closeread.encoder.settings import EncoderSettings
from closeread.settings import bounded


@dataclass(frozen=True, kw_only=True)
class ClozeSettings(EncoderSettings):
    window_tokens: int = bounded(320, low=8)
    # The shares of an option's score without the document that are taken off its score with it:
    question_discount: float = bounded(0.0, high=1)  # from the question alone
    midway_discount: float = bounded(0.0, high=1)  # from that, two thirds of the way up the encoder
    phrase_discount: float = bounded(0.0, high=1)  # from the few tokens around the blank alone
