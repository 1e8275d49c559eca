import random

import pytest
import tiny

from closeread.datasets.examples import ChoiceItem
from closeread.runtime.base import Base
from closeread.training.cache import CachedEncoder
from closeread.training.tasks import TASKS, Ingredients


def test_extra_words_are_hidden_in_every_reading_and_predicted(roberta):
    base, seen = Base.find(str(roberta)), []
    question, options = "The red door is ___ or blue.", ("red", "blue", "grey wall")
    items = [
        ChoiceItem(
            id=colour, passages=(f"It was {colour}.",), question=question, options=options, label=0
        )
        for colour in tiny.COLOURS
    ]

    def cached(encoder):
        encode = CachedEncoder(encoder, None, "")
        return lambda sequences: seen.extend(sequences) or encode(sequences)

    def word_loss(extra_blanks):
        values = {"extra_blanks": extra_blanks, "fact_rounds": 0, "unrelated_share": 1.0}
        given = {"values": values | {"word_weight": 1.0}, "train": items, "dev": items}
        task = TASKS["cloze"].build(
            Ingredients(find_base=lambda: base, start=None, cached=cached, **given)
        )
        seen.clear()
        return task(range(len(items)), random.Random(0))["word"].item()

    # An untrained model finds any word about as unlikely as any other.
    assert 3 * word_loss(0) == pytest.approx(word_loss(2), rel=0.2)
    assert len(seen) > 2 * len(items)
    for sequence in seen:
        tokens = map(base.vocabulary.tokenizer.id_to_token, sequence.ids)
        asked = "".join(tokens).replace("Ġ", " ").replace("<mask>" * 2, "<mask>")
        assert asked.startswith("<s>The<mask> door is<mask> or<mask>.")
