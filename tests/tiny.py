"""Tiny pretrained encoders and tiny data sets, all made on the spot."""

import json
import random

from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, trainers

VERBS = ["failed", "started", "called", "left", "paid", "fell"]
COLOURS = ["red", "green", "blue", "grey"]
CORPUS = [
    f"They {' and '.join(VERBS)} after the crew. What happened before they left? Then we will.",
    f"The door is {' or '.join(COLOURS)}. In short: it was the door. A wall stood there.",
]


def make_tokenizer(kind):
    if kind == "bert":
        tokenizer = Tokenizer(models.WordPiece(unk_token="[UNK]"))
        tokenizer.normalizer = normalizers.BertNormalizer()
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        words = {w for line in CORPUS for w, _ in tokenizer.pre_tokenizer.pre_tokenize_str(line)}
        special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
        names = special + sorted({word.lower() for word in words})
        tokenizer.model = models.WordPiece({n: i for i, n in enumerate(names)}, unk_token="[UNK]")
        tokenizer.add_special_tokens(special)
        return tokenizer
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    trainer = trainers.BpeTrainer(
        vocab_size=420,
        special_tokens=["<s>", "<pad>", "</s>", "<unk>", "<mask>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator([" " + line for line in CORPUS], trainer)
    return tokenizer


def make_base(folder, kind, positions=130, **more):
    """A random masked language model, saved by transformers as the hub would serve it."""
    import torch
    import transformers

    tokenizer = make_tokenizer(kind)
    config = transformers.AutoConfig.for_model(
        kind,
        vocab_size=tokenizer.get_vocab_size(),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        max_position_embeddings=positions,
        initializer_range=0.1,
        **({"hidden_dim": 64} if kind == "distilbert" else {"intermediate_size": 64}),
        **more,
    )
    torch.manual_seed(0)
    model = transformers.AutoModelForMaskedLM.from_config(config).eval()
    with torch.no_grad():  # Zero biases and unit norms would hide a weight that was not loaded.
        for parameter in model.parameters():
            if parameter.ndim == 1:
                parameter += torch.randn_like(parameter) * 0.05
    model.save_pretrained(folder)
    tokenizer.save(str(folder / "tokenizer.json"))
    return model


def write_temporal(path, count=6):
    """TORQUE's training layout: "They A. Then we B." with a before and an after question."""
    passages = []
    for number in range(count):
        first, second = VERBS[number % 3], VERBS[3 + (number + number // 3) % 3]
        text = f"They {first}. Then we {second}."

        def answer(*words, text=text):
            places = [f"({text.index(w)},{text.index(w) + len(w)})" for w in words]
            return {"spans": list(words), "indices": places}

        asked = {
            f"What happened before we {second}?": answer(first),
            f"What happened after we {second}?": answer(),
            f"What happened after they {first}?": answer(second),
        }
        passages.append(
            {
                "passage": text,
                "events": [{"passageID": f"p{number}", "answer": answer(first, second)}],
                "question_answer_pairs": [
                    {"passageID": f"p{number}", "question": q, "answer": a}
                    for q, a in asked.items()
                ],
            }
        )
    path.write_text(json.dumps([{"passages": passages}]))
    return path


def labelled_case(text="At 9 it failed. We called. The crew left. Then it fell. They will pay."):
    """A case with every event labelled. "failed" and "fell" tell of one event, dated by "9"."""

    def at(word):
        return {"start": text.index(word), "end": text.index(word) + len(word)}

    failure = {"label": "the door failed", "time": at("9"), "mentions": [at("failed"), at("fell")]}
    events = [
        {"id": 1, "place": [2, 2], **failure},
        {"id": 2, "place": [3, 3], "key": False, "mentions": [at("called")]},
        {"id": 3, "place": [1, 1], "label": "the crew left", "mentions": [at("left")]},
        {"id": 4, "place": [4, 4], "key": False, "status": "uncertain", "mentions": [at("pay")]},
    ]
    documents = [{"name": "a.txt", "text": text}]
    return {"id": "case", "every_event": True, "documents": documents, "events": events}


def write_rows(path, *rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def write_choice(path, count=8):
    """ReCAM's layout, with items that differ only in their article and their label."""
    rng = random.Random(0)
    rows = []
    for number in range(count):
        label = number % len(COLOURS)
        rows.append(
            {
                "article": f"The door is {COLOURS[label]}. They {rng.choice(VERBS)}.",
                "question": "It was @placeholder .",
                **{f"option_{i}": colour for i, colour in enumerate([*COLOURS, "wall"])},
                "label": label,
            }
        )
    return write_rows(path, *rows)


QUICK = {
    "batch_size": 6,
    "accumulation": 1,
    "learning_rate": 5e-3,
    "head_learning_rate": 5e-3,
    "encoder_dropout": 0.0,
    "weight_decay": 0.0,
    "int8": False,
}
QUICK_TEMPORAL = QUICK | {"frozen_layers": 1, "adapter_rank": 4, "width": 32, "dropout": 0.0}
QUICK_CLOZE = QUICK | {"frozen_layers": 0, "adapter_rank": 8, "fact_rounds": 0}
QUICK_CLOZE |= {"window_tokens": 32, "unrelated_share": 0.0}
