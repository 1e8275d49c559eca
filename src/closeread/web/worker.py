"""The one thread on which documents are read."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

from starlette.requests import Request
from starlette.responses import Response

from closeread.chronology.corrections.records import ContradictionError
from closeread.errors import CloseReadError, ModelError
from closeread.web.cases import NoSuchCaseError
from closeread.web.responses import json_response, problem

Reader = TypeVar("Reader")
_STATUSES = {ModelError: 503, NoSuchCaseError: 404, ContradictionError: 409}


class Worker:
    """Runs jobs in turn, away from the event loop. One job already keeps every core busy."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="closeread")
        self._turn = asyncio.Lock()

    async def respond(self, request: Request, job: Callable[[], Any]) -> Response:
        """What `job` returns, as JSON unless it is a response."""
        async with self._turn:
            if await request.is_disconnected():
                return Response(status_code=499)  # nobody waits for it any more
            return await asyncio.wrap_future(self._thread.submit(_run, job))


def _run(job: Callable[[], Any]) -> Response:
    try:
        result = job()
    except CloseReadError as error:
        status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 422)
        return problem(status, str(error))
    return result if isinstance(result, Response) else json_response(result)


def on_first_use(load: Callable[[], Reader]) -> Callable[[], Reader]:
    """Load once. A failure is the server's, never the request's, and is tried again."""

    @cache
    def loaded() -> Reader:
        try:
            return load()
        except CloseReadError as error:
            raise ModelError(f"The server could not load its model: {error}") from error

    return loaded
