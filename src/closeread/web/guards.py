"""What a request must pass before the application sees it. All of it is ASGI middleware."""

import asyncio
import hmac
import logging
import traceback
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from closeread.web.hosts import names_loopback
from closeread.web.responses import problem

RETRY_AFTER_SECONDS = 1
_PUBLIC_PATHS = ("/", "/healthz", "/openapi.json")  # they hold no one's data and run no model

logger = logging.getLogger("closeread.web")


@dataclass
class Access:
    """Who may ask."""

    app: ASGIApp
    loopback: bool
    token: str | None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        # Any web site can point a name of its own at 127.0.0.1 (DNS rebinding).
        if self.loopback and not names_loopback(host):
            return problem(403, "The Host header must be localhost or a loopback address")
        if scope["path"] in _PUBLIC_PATHS:
            return None
        if self.token:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            matches = hmac.compare_digest(given.encode("latin-1"), self.token.encode())
            if scheme.lower() != "bearer" or not matches:
                cause = "Send the server's token as 'Authorization: Bearer TOKEN'"
                return problem(401, cause, {"WWW-Authenticate": "Bearer"})
        elif "origin" in headers and not _same_site(headers["origin"], host):
            return problem(403, "Pages of other sites may not use this server")
        return None


def _same_site(origin: str, host: str) -> bool:
    try:
        return urlsplit(origin).netloc.lower() == host.lower()
    except ValueError:
        return False


@dataclass
class Admission:
    """How much may be asked at once. Memory for bodies stays under `queue_size * max_bytes`."""

    app: ASGIApp
    queue_size: int
    max_bytes: int
    body_seconds: float
    admitted: int = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "POST":
            await self.app(scope, receive, send)
            return
        declared = Headers(scope=scope).get("content-length", "")
        if declared.isdecimal() and int(declared) > self.max_bytes:
            await self._too_large()(scope, receive, send)
        elif self.admitted >= self.queue_size:
            retry = {"Retry-After": str(RETRY_AFTER_SECONDS)}
            await problem(503, "The server is busy: try again shortly", retry)(scope, receive, send)
        else:
            self.admitted += 1
            try:
                await self._admit(scope, receive, send)
            finally:
                self.admitted -= 1

    async def _admit(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = bytearray()
        try:
            async with asyncio.timeout(self.body_seconds):  # a stalled upload gives up its place
                async for chunk in Request(scope, receive).stream():
                    body += chunk
                    if len(body) > self.max_bytes:  # a chunked body declares no length
                        await self._too_large()(scope, receive, send)
                        return
        except TimeoutError:
            cause = f"The request did not arrive within {self.body_seconds:g} seconds"
            await problem(408, cause, {"Connection": "close"})(scope, receive, send)
            return
        except ClientDisconnect:
            return
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]
        del body

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        await self.app(scope, replay, send)

    def _too_large(self) -> Response:
        cause = f"The request is over the limit of {self.max_bytes:,} bytes"
        return problem(413, f"{cause}; CLOSEREAD_MAX_REQUEST_BYTES on the server raises it")


@dataclass
class PrivateErrors:
    """Log where a bug struck but not the exception's message, which may quote the document."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self.app(scope, receive, send)
        except Exception as error:
            if scope["type"] != "http":
                raise
            frames = "".join(traceback.format_tb(error.__traceback__))
            logger.error("%s while answering a request:\n%s", type(error).__name__, frames)
            cause = "The server failed on this request; its log says where"
            await problem(500, cause)(scope, receive, send)
