"""A server that stops when it is told to, however long the document that it is reading."""

import asyncio
import os
import socket
from contextlib import suppress

import uvicorn

GRACE_SECONDS = 0.5


class PromptServer(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(super().shutdown(sockets), GRACE_SECONDS)
        if self.server_state.tasks:
            # The reading thread can't be stopped, and Python would wait for it. Nothing is stored.
            os._exit(0)
