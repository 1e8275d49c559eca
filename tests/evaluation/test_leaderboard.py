import json

import nltk
import pytest
import tiny
from hypothesis import given
from hypothesis import strategies as st

from closeread.datasets.loading import load_examples
from closeread.errors import InputError
from closeread.evaluation.leaderboard import nltk_tokens


@pytest.fixture(scope="class")
def untrained_sentences():
    """NLTK's trained sentence model is a separate download."""
    with pytest.MonkeyPatch.context() as patch:
        sentences = nltk.tokenize.PunktSentenceTokenizer()
        patch.setattr("nltk.tokenize.sent_tokenize", lambda text, _: sentences.tokenize(text))
        yield


@pytest.mark.usefixtures("untrained_sentences")
class TestSubmission:
    def test_quotes_and_clitics_keep_their_offsets(self):
        text = "\"We didn't,\" he said, ''never''."
        words = [text[start:end] for start, end in nltk_tokens(text)]
        assert words == [
            '"',
            "We",
            "did",
            "n't",
            ",",
            '"',
            "he",
            "said",
            ",",
            "''",
            "never",
            "''",
            ".",
        ]

    @given(st.text("ab '`\".,-(\n’", max_size=30))
    def test_tokens_cover_the_text(self, text):
        joined = "".join(text[start:end] for start, end in nltk_tokens(text))
        assert joined == "".join(text.split())

    def test_each_question_gets_a_flag_for_each_token(self, cli, temporal_model, tmp_path):
        data, entry = tiny.write_temporal(tmp_path / "test.json", count=1), tmp_path / "entry.json"
        command = ["predict", data, "--out", tmp_path / "p.jsonl", "--submission", entry]
        command += ["--model", temporal_model]
        assert "--qid-map" in cli(*command)[2]
        asked = [question.text for question in load_examples(data)[0].questions]
        numbers = tmp_path / "qid_map.json"
        numbers.write_text(json.dumps({"p0": {asked[0]: "0"}}))
        assert f"has no number for passage p0, question {asked[1]!r}" in cli(*command)[2]
        assert not (tmp_path / "p.jsonl").exists()
        numbers.write_text(json.dumps({"p0": dict(zip(asked, "201", strict=True))}))
        assert cli(*command)[0] == 0
        # They failed . Then we left .
        assert json.loads(entry.read_text()) == {
            "p0_2": [0, 1, 0, 0, 0, 0, 0],
            "p0_0": [0, 0, 0, 0, 0, 0, 0],
            "p0_1": [0, 0, 0, 0, 0, 1, 0],
        }


def test_a_missing_sentence_model_says_how_to_get_it(monkeypatch):
    def missing(*_):
        raise LookupError

    monkeypatch.setattr("nltk.tokenize.sent_tokenize", missing)
    with pytest.raises(InputError, match="downloader punkt_tab"):
        nltk_tokens("It fell.")


def test_tokens_are_the_references_on_dev(data_set):
    try:
        nltk.data.find("tokenizers/punkt_tab")
    except LookupError:
        pytest.skip("needs NLTK's punkt_tab")
    gold = load_examples(data_set("torque/dev-reference-gold.json"))
    texts = {passage.id: passage.text for passage in load_examples(data_set("torque/dev.json"))}
    assert [nltk_tokens(texts[one.id]) for one in gold] == [list(one.tokens) for one in gold]
