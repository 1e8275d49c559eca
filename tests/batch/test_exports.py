import pytest

from closeread.batch.exports import read_predictions, recam_submission
from closeread.errors import InputError


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_predictions_become_a_submission(tmp_path, encoding):
    path = tmp_path / "out.jsonl"
    path.write_bytes('{"id": "0", "index": 4}\r\n\n{"id": "é,1", "index": 0}'.encode(encoding))
    assert recam_submission(read_predictions(path)) == '0,4\n"é,1",0\n'


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"id": "7", "error": "no options"}, "7 failed: no options"),
        ({"passage_id": "p", "events": []}, "row 2 is no choice prediction"),
        ({"id": "7", "index": "B"}, "row 2 is no choice prediction"),
    ],
)
def test_a_submission_needs_an_answer_for_every_item(row, message):
    with pytest.raises(InputError, match=message):
        recam_submission([{"id": "0", "index": 1}, row])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b'{"id": "1", "ind', "line 2 is cut off"),
        (b"id,index\n", "line 2 is not JSON"),
        (b"[1]\n", "line 2 should be a JSON object"),
        (b'{"index": 1}\n', "line 2 has neither"),
        (b"\xe9\n", "not UTF-8"),
    ],
)
def test_malformed_lines_are_named(tmp_path, line, message):
    path = tmp_path / "out.jsonl"
    path.write_bytes(b'{"id": "0", "index": 4}\n' + line)
    with pytest.raises(InputError, match=message):
        list(read_predictions(path))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"none\.jsonl: there is no such file"):
        list(read_predictions(tmp_path / "none.jsonl"))
