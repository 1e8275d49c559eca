"""Exporting a temporal model's graphs from its weights."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from closeread.runtime.export import export
from closeread.runtime.folder import CARD, WEIGHTS, ModelFolder, write_model
from closeread.temporal.building import load_network
from closeread.temporal.encoding import Question, Reading, TemporalEncoding


def stand_in_questions(encoding: TemporalEncoding) -> list[Question]:
    return [encoding.question("What next?")] * (3 if encoding.shared else 1)


def tracing_reading(encoding: TemporalEncoding) -> Reading:
    """Several words, pieces and questions, so that the export fixes no size."""
    window = encoding.windows(encoding.vocabulary.tokenize("It re-ran, so we all left."))[0]
    return encoding.reading(window, stand_in_questions(encoding))


def export_again(
    model: ModelFolder, out: Path, passages: Iterable[tuple[str, Sequence[str]]]
) -> None:
    """Write `model` to `out`, which may be its own folder, with new graphs.

    int8 is calibrated on the first window of each of `passages`: a text, and any questions on it.
    """
    network, base = load_network(model), model.base
    encoding = TemporalEncoding(base.vocabulary, network.settings, base.config.max_tokens)
    readings = [tracing_reading(encoding)]
    for text, questions in passages:
        asked = [encoding.question(one) for one in questions if encoding.fits(one)]
        asked = asked[: None if encoding.shared else 1] or stand_in_questions(encoding)
        windows = encoding.windows(encoding.vocabulary.tokenize(text))
        readings += [encoding.reading(window, asked) for window in windows[:1]]
    files = export(network, [reading.inputs() for reading in readings])
    card = model.path / CARD
    write_model(
        out,
        architecture=model.architecture,
        settings=model.values,
        base=base,
        files={WEIGHTS: (model.path / WEIGHTS).read_bytes(), **files},
        card=card.read_text("utf-8") if card.is_file() else "",
    )
