"""Builds the shipped `instruction` folder: graphs for google/flan-t5-base, with no weights.

Usage: python scripts/build_instruction.py
"""

from safetensors.numpy import save

from closeread.arrays import Arrays
from closeread.choice.building import seq2seq_network
from closeread.choice.models import INSTRUCTION
from closeread.choice.plain import prompts
from closeread.choice.plain.encoding import PromptEncoding
from closeread.runtime.base import INSTRUCTION_MODEL, Base
from closeread.runtime.export import export
from closeread.runtime.folder import CARD, SHIPPED, WEIGHTS, write_model
from closeread.samples import SAMPLES


def calibration_examples(encoding: PromptEncoding) -> list[Arrays]:
    """Each kind of prompt, on each bundled sample."""
    examples = []
    for sample in SAMPLES:
        question = sample.blank_question.replace("@placeholder", "_")
        paragraph = sample.text.split("\n\n")[1]
        asked = {
            prompts.choice(sample.text, question, sample.options): ["A", "(B", *sample.options],
            prompts.yes_no(paragraph, "Was anyone called?"): prompts.YES_NO_UNKNOWN,
            prompts.response(paragraph, question, sample.options[1]): prompts.CORRECT_INCORRECT,
        }
        for prompt, replies in asked.items():
            examples.append(encoding.inputs(prompt, [encoding.encode(one) for one in replies]))
    return examples


def main() -> None:
    base, folder = Base.find(INSTRUCTION_MODEL), SHIPPED / INSTRUCTION
    files = export(seq2seq_network(base), calibration_examples(PromptEncoding(base)))
    write_model(
        folder,
        architecture="seq2seq",
        settings={},
        base=base,
        files=files | {WEIGHTS: save({})},
        card=(folder / CARD).read_text("utf-8"),
    )


if __name__ == "__main__":
    main()
