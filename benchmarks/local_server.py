"""`closeread serve` in a process of its own, on loopback, for the scripts beside this one."""

import multiprocessing
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from typing import Any

from closeread.web.server import serve

HOST = "127.0.0.1"
Loader = Callable[[], Any]


@contextmanager
def local_server(load_temporal: Loader, load_choice: Loader) -> Iterator[tuple[int, int]]:
    """Gives the port and the process id, once the server answers."""
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    loaders = {"load_temporal": load_temporal, "load_choice": load_choice}
    process = multiprocessing.get_context("spawn").Process(
        target=serve, kwargs={"host": HOST, "port": port, "token": None, **loaders}
    )
    process.start()
    try:
        while not _is_up(port):
            if not process.is_alive():
                raise SystemExit("The server did not start")
            time.sleep(0.2)
        assert process.pid is not None
        yield port, process.pid
    finally:
        process.terminate()
        process.join()


def _is_up(port: int) -> bool:
    with suppress(OSError), closing(HTTPConnection(HOST, port, timeout=5)) as connection:
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    return False
