"""Jobs on a Ray head and a worker, which these tests start on the loopback address."""

import ipaddress
import json
import os
import socket
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import psutil
import pytest
from batch import fakes

from closeread.errors import InputError

pytestmark = pytest.mark.skipif(
    find_spec("ray") is None and os.environ.get("CI") != "true", reason="needs the ray extra"
)

CLUSTER = """
import sys
from closeread.batch.ray_connection import confined_to_this_machine
from ray.cluster_utils import Cluster
node = {"include_dashboard": False, "no_monitor": True, "resources": {"TPU": 0}}
with confined_to_this_machine():
    cluster = Cluster()
    cluster.add_node(num_cpus=0, ray_client_server_port=int(sys.argv[1]), **node)
    cluster.add_node(num_cpus=1, **node)
    print(cluster.address, flush=True)
    sys.stdin.read()
    cluster.shutdown()
"""
DRIVER = """
import pathlib, sys
from batch import fakes
from closeread import ModelError
from closeread.batch.job import Job, run_batch
from closeread.batch.ray_connection import confined_to_this_machine
from closeread.datasets.loading import open_dataset
job = Job(model="mine", loader=fakes.load_from_folder, questions=fakes.QUESTIONS)
data = open_dataset(pathlib.Path("data.jsonl"))
with confined_to_this_machine():
    try:
        run_batch(data, job, pathlib.Path(sys.argv[1]), ray_address=sys.argv[2] or None)
    except ModelError as error:
        print(error)
"""


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    paths = [str(Path(__file__).parents[1]), *sys.path]
    kept = {n: v for n, v in os.environ.items() if not n.startswith(("CLOSEREAD_", "RAY_"))}
    return kept | {
        "PYTHONPATH": os.pathsep.join(paths),
        "HOME": str(tmp_path_factory.mktemp("home")),  # Ray leaves a file there.
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    }


@pytest.fixture(scope="module")
def cluster(environment):
    """Its process, and its address for a node and for a client."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen(
        [sys.executable, "-c", CLUSTER, str(port)],
        cwd=environment["HOME"],
        # gRPC's fork handlers can kill the process that the head starts for a client.
        env=environment | {"CLOSEREAD_CACHE": "/the/workers/own", "GRPC_ENABLE_FORK_SUPPORT": "0"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        address = process.stdout.readline().strip()
        assert address.startswith("127.0.0.1:")
        yield {"process": process, "node": address, "client": f"ray://127.0.0.1:{port}"}


@pytest.fixture
def predict(environment, tmp_path):
    """Runs a job in a folder that the cluster does not know, on the model `mine` in it."""
    fakes.write_documents(tmp_path / "data.jsonl", 40)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "weights").write_text("trained")

    def run(out, address, **variables):
        command = [sys.executable, "-c", DRIVER, out, address]
        return subprocess.check_output(
            command, cwd=tmp_path, env=environment | variables, text=True, timeout=480
        )

    return run


@pytest.mark.parametrize("way", ["node", "client"])
def test_a_worker_gets_the_model_folder_and_our_variables(cluster, predict, tmp_path, way):
    places = {"CLOSEREAD_MODELS": "usb", "CLOSEREAD_CACHE": "here", "CLOSEREAD_TOKEN": "secret"}
    assert predict("ray.jsonl", cluster[way], CLOSEREAD_MAX_OPTIONS="7", **places) == ""
    assert json.loads((tmp_path / "mine" / "variables.json").read_text()) == {
        "CLOSEREAD_MAX_OPTIONS": "7",
        "CLOSEREAD_MODELS": str(tmp_path / "usb"),
        "CLOSEREAD_CACHE": "/the/workers/own",
    }
    predict("plain.jsonl", "")
    assert (tmp_path / "ray.jsonl").read_bytes() == (tmp_path / "plain.jsonl").read_bytes()


def test_a_worker_that_lacks_the_model_is_named(cluster, predict, tmp_path):
    (tmp_path / "mine" / "only here").touch()
    message = predict("out.jsonl", cluster["node"])
    assert f"the Ray worker on {socket.gethostname()} can't load the model" in message
    assert str(tmp_path / "mine") in message


def test_a_confined_ray_listens_on_loopback_only(cluster):
    addresses = set()
    for process in psutil.Process(cluster["process"].pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            listening = [c for c in process.net_connections() if c.status == psutil.CONN_LISTEN]
            addresses |= {c.laddr.ip.removeprefix("::ffff:") for c in listening}
    assert addresses
    assert all(ipaddress.ip_address(address).is_loopback for address in addresses), addresses


def test_a_machine_that_is_no_node_is_told_the_client_address_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr("ray._private.services.find_node_ids", set)
    monkeypatch.setattr("ray.init", lambda **_: pytest.fail("tried to connect"))
    data = fakes.write_documents(tmp_path / "data.jsonl", 1)
    with pytest.raises(InputError, match=r"--ray ray://127\.0\.0\.1:10001"):
        fakes.run(data, tmp_path / "out.jsonl", ray_address="127.0.0.1:6379")
