"""Starting Ray on this machine, or joining a cluster."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from closeread.errors import InputError, require_extra
from closeread.telemetry import TELEMETRY_OFF

_LOCAL_ENVIRONMENT = {
    **TELEMETRY_OFF,
    # Despite its name, this is what keeps Ray on the loopback address on Linux too.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
}
_QUIET: dict[str, Any] = {"log_to_driver": False, "logging_level": logging.ERROR}


def require_ray(address: str) -> None:
    client = ["grpc"] if "://" in address else []
    require_extra("ray", "--ray", "ray", "pyarrow", "pandas", *client)


@contextmanager
def connected(address: str) -> Iterator[None]:
    """`address` is empty for a Ray of our own, HOST:PORT on a node, or ray://HOST:PORT anywhere."""
    import ray

    if ray.is_initialized():  # The calling program's own connection is left as it is.
        yield
        return
    try:
        if address in ("", "local"):
            with confined_to_this_machine():
                ray.init(address="local", include_dashboard=False, **_QUIET)
        else:
            _join(address)
        yield
    finally:
        ray.shutdown()


def _join(address: str) -> None:
    import ray
    from ray._private.services import find_node_ids

    # Ray would look for a node on this machine for a minute, and then blame the connection.
    if "://" not in address and not find_node_ids():
        host = address.rpartition(":")[0] or "HEAD"
        raise InputError(
            f"--ray {address} works only on a node of the cluster, and this machine is none: "
            f"give the head's client port instead, usually --ray ray://{host}:10001"
        )
    try:
        ray.init(address=address, **_QUIET)
    except (ConnectionError, RuntimeError, ValueError) as error:
        raise InputError(f"can't reach Ray at {address}: {error}") from error


@contextmanager
def confined_to_this_machine() -> Iterator[None]:
    """Ray has no public settings for this. `patch` raises if a release renames what it replaces."""
    with (
        patch.dict(os.environ, _LOCAL_ENVIRONMENT),
        patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),  # read when Ray is imported
        # Even with the dashboard and usage statistics off, this server starts and asks the
        # metadata addresses of three cloud providers where it is running.
        patch("ray._private.node.Node.start_api_server"),
    ):
        yield
