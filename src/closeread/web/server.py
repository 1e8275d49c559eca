"""Listen on a port and serve the page and the API."""

import errno
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from closeread.batch.bars import without_reading_bars
from closeread.errors import InputError, require_extra
from closeread.web.hosts import is_loopback

if TYPE_CHECKING:
    from closeread.choice.reader import ChoiceReader
    from closeread.reader import TemporalReader


def serve(
    *,
    host: str,
    port: int,
    token: str | None,
    load_temporal: Callable[[], "TemporalReader"],
    load_choice: Callable[[], "ChoiceReader"],
) -> None:
    """Serve until interrupted. Port 0 takes any free port; the address goes to standard error.

    The temporal reader is loaded at once, and the choice reader when it is first needed.
    An interrupt while a document is being read ends the whole process.
    """
    require_extra("serve", "The web server", "fastapi", "uvicorn")
    import uvicorn

    from closeread.web.app import create_app
    from closeread.web.stopping import PromptServer

    load_temporal = cache(load_temporal)
    app = create_app(load_temporal=load_temporal, load_choice=load_choice, host=host, token=token)
    with _listen(host, port) as listener:
        load_temporal()  # a model that can't be opened should stop the command, not each request
        address = f"[{host}]" if ":" in host else host
        note = "" if is_loopback(host) else "; traffic is not encrypted"
        url = f"http://{address}:{listener.getsockname()[1]}"
        print(f"Serving on {url} (Ctrl+C stops it{note})", file=sys.stderr, flush=True)
        # No access log: the address of an upload holds the file's name.
        config = uvicorn.Config(
            app, access_log=False, log_level="warning", server_header=False, ws="none"
        )
        # uvicorn raises the interrupt again after a clean stop.
        with suppress(KeyboardInterrupt), without_reading_bars():
            PromptServer(config).run(sockets=[listener])


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise InputError(f"The port must be from 0 to 65535, not {port}")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # asyncio turns off Nagle's delay only for sockets that name their protocol.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if sys.platform != "win32":  # there it would let two servers share a port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen()
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"Port {port} on {host} is in use: pick another with --port") from None
        raise InputError(f"Can't listen on {host}, port {port}: {error.strerror}") from None
    return listener
