"""JSON responses."""

import json
from typing import Any

from starlette.responses import Response

PRIVATE_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


def json_response(
    content: Any, status: int = 200, headers: dict[str, str] | None = None
) -> Response:
    # ASCII, because a message may quote half of a surrogate pair, which UTF-8 can't hold.
    body = json.dumps(content, separators=(",", ":"), allow_nan=False)
    return Response(body, status, PRIVATE_HEADERS | (headers or {}), media_type="application/json")


def problem(status: int, cause: str, headers: dict[str, str] | None = None) -> Response:
    return json_response({"detail": cause}, status, headers)
