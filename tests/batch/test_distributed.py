import os
import sys
from importlib.util import find_spec

import pytest
from batch import fakes

from closeread.errors import MissingExtraError

ON_RAY = """
import pathlib, sys
from batch import fakes
summary = fakes.run(pathlib.Path(sys.argv[1]), sys.argv[2], ray_address="")
print(summary.rows, summary.resumed_from)
"""


@pytest.mark.skipif(
    find_spec("ray") is None and os.environ.get("CI") != "true", reason="needs the ray extra"
)
def test_two_ray_workers_finish_a_killed_job_with_the_plain_runs_bytes(tmp_path):
    data = fakes.write_documents(tmp_path / "data.jsonl", 200)
    plain, out, loads = tmp_path / "plain.jsonl", tmp_path / "out.jsonl", tmp_path / "loads"
    fakes.run(data, plain)
    with fakes.start(data, out, STALL_AT="Café 7:") as process:
        assert any("stalled" in line for line in process.stderr)
        process.kill()

    # Ray leaves a file in the home folder.
    variables = {"RAY_OVERRIDE_RESOURCES": '{"CPU": 2}', "HOME": str(tmp_path)}
    with fakes.start(data, out, program=ON_RAY, LOAD_LOG=str(loads), **variables) as process:
        try:
            printed, errors = process.communicate(timeout=480)
        finally:
            process.kill()
    assert printed == "400 14\n", errors
    assert out.read_bytes() == plain.read_bytes()
    processes = loads.read_text().split()
    assert len(processes) == len(set(processes)) == 3  # the driver and two workers, once each


@pytest.mark.parametrize(("module", "address"), [("ray", ""), ("grpc", "ray://127.0.0.1:10001")])
def test_a_missing_extra_is_named_before_anything_is_written(
    tmp_path, monkeypatch, module, address
):
    data = fakes.write_documents(tmp_path / "data.jsonl", 1)
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(MissingExtraError, match=r"\.\[ray\]"):
        fakes.run(data, tmp_path / "out.jsonl", ray_address=address)
    assert list(tmp_path.iterdir()) == [data]
