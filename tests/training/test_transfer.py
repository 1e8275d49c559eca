import pytest
import tiny

from closeread import InputError
from closeread.runtime.folder import ModelFolder
from closeread.training.run import train

pytestmark = pytest.mark.usefixtures("no_export")


@pytest.fixture
def untrained_f1(temporal_model, temporal_data, roberta, tmp_path):
    """The score of the large recipe on a one-layer encoder, before it has learned anything."""

    def score(name="out", **more):
        still = {"epochs": 1, "learning_rate": 0, "head_learning_rate": 0, "kept_layers": 1}
        given = {"encoder": str(roberta), "heads_from": str(temporal_model)}
        overrides = tiny.QUICK_TEMPORAL | still | given | more
        files = {"train": [temporal_data], "dev": [temporal_data], "out": tmp_path / name}
        return train("temporal-large", overrides=overrides, **files).scores["f1"]

    return score


def test_adopted_heads_work_on_another_encoder_from_the_start(untrained_f1, tmp_path):
    assert untrained_f1("fresh", heads_from="") < 70
    assert untrained_f1("adopted") > 90
    assert ModelFolder.open(tmp_path / "adopted").values["kept_layers"] == 1


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"width": 16}, "has width = 32, and this recipe 16"),
        ({"interaction_layers": 0}, "needs shared encoding"),
    ],
)
def test_other_heads_are_refused(untrained_f1, tmp_path, more, message):
    with pytest.raises(InputError, match=message):
        untrained_f1(**more)
    assert not (tmp_path / "out").exists()


def test_another_tokenizer_is_refused(untrained_f1, bert):
    with pytest.raises(InputError, match="another tokenizer"):
        untrained_f1(encoder=str(bert))
