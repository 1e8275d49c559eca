"""The routes of the HTTP API."""

import re
from collections.abc import Callable
from importlib.metadata import version
from typing import TYPE_CHECKING, Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, Response
from fastapi.security import HTTPBearer

from closeread.chronology.event_table import timeline_csv
from closeread.documents.reading import collected_doubts, document_from_bytes
from closeread.errors import InputError
from closeread.limits import Limit
from closeread.report import render_report
from closeread.web import schemas
from closeread.web.case_routes import case_routes
from closeread.web.guards import Access, Admission, PrivateErrors
from closeread.web.hosts import is_loopback
from closeread.web.page import render_page
from closeread.web.responses import problem
from closeread.web.worker import Worker, on_first_use

if TYPE_CHECKING:
    from closeread.choice.reader import ChoiceReader
    from closeread.reader import TemporalReader

REQUEST_BYTES = Limit("CLOSEREAD_MAX_REQUEST_BYTES", 25_000_000, "bytes")
QUEUE_SIZE = Limit("CLOSEREAD_MAX_QUEUE", 8, "requests")  # counting the one being read
BODY_SECONDS = 60.0

_PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": schemas.Problem, "description": description}
    for status, description in {
        401: "The token is missing or wrong.",
        403: "The Host or Origin header names another site.",
        408: "The body did not arrive in time.",
        413: "The body is over the limit.",
        422: "Bad input; `detail` gives the cause.",
        503: "The queue is full (with Retry-After), or the model could not be loaded.",
    }.items()
}
_FILE_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


def create_app(
    *,
    load_temporal: Callable[[], "TemporalReader"],
    load_choice: Callable[[], "ChoiceReader"],
    host: str = "127.0.0.1",
    token: str | None = None,
    queue_size: int | None = None,
    max_body_bytes: int | None = None,
    body_seconds: float = BODY_SECONDS,
) -> FastAPI:
    """The page and the API, for a server that will listen on `host`. Readers load on first use."""
    if not token and not is_loopback(host):
        raise InputError(f"Other machines can reach the address '{host}', so it needs a token")
    if token and not re.fullmatch(r"[!-~]+", token):
        raise InputError("The token must be printable ASCII without spaces, to fit in a header")
    queue_size = queue_size or QUEUE_SIZE.value
    max_body_bytes = max_body_bytes or REQUEST_BYTES.value

    # FastAPI's own documentation pages load their scripts from the internet.
    app = FastAPI(title="closeread", version=version("closeread"), docs_url=None, redoc_url=None)
    app.include_router(
        _api(on_first_use(load_temporal), on_first_use(load_choice)),
        prefix="/v1",
        responses=_PROBLEMS,
        # Only puts the token in the OpenAPI document: Access checks it, before any body is read.
        dependencies=[Depends(HTTPBearer(auto_error=False))] if token else [],
    )
    page = render_page(max_bytes=max_body_bytes)

    @app.get("/", include_in_schema=False)
    async def home() -> Response:
        return HTMLResponse(page, headers={"Content-Security-Policy": "frame-ancestors 'none'"})

    @app.get("/healthz", operation_id="health")
    async def health() -> schemas.Health:
        """Answers at once, however long the document being read."""
        return schemas.Health(status="ok")

    @app.exception_handler(RequestValidationError)
    async def bad_shape(request: Request, error: RequestValidationError) -> Response:
        return problem(422, _describe(request, error))

    @app.exception_handler(400)  # FastAPI's status for a body that it can't decode
    async def bad_bytes(request: Request, error: Exception) -> Response:
        return problem(422, "The body is not JSON in UTF-8")

    # The last one added meets a request first.
    app.add_middleware(PrivateErrors)
    app.add_middleware(
        Admission, queue_size=queue_size, max_bytes=max_body_bytes, body_seconds=body_seconds
    )
    app.add_middleware(Access, loopback=is_loopback(host), token=token)
    return app


def _api(
    temporal: Callable[[], "TemporalReader"], choice: Callable[[], "ChoiceReader"]
) -> APIRouter:
    api = APIRouter()
    worker = Worker()
    api.include_router(case_routes(temporal, worker))

    @api.post("/ask", operation_id="ask", response_model=schemas.AskResponse)
    async def ask(body: schemas.AskRequest, request: Request) -> Response:
        """Answer questions about the order of events: one object for each question."""

        def job() -> list[dict[str, Any]]:
            answers = temporal().ask_many(
                body.text,
                body.questions,
                date=body.date,
                day_first=body.day_first,
                anchor_at=body.anchor_at,
            )
            return [answer.to_dict() for answer in answers]

        return await worker.respond(request, job)

    @api.post("/timeline", operation_id="timeline", response_model=schemas.TimelineResponse)
    async def timeline(body: schemas.TimelineRequest, request: Request) -> Response:
        """Find the events of a text and put them in order."""

        def job() -> dict[str, Any]:
            result = temporal().timeline(body.text, body.date, day_first=body.day_first)
            # Nothing is stored, so exporting later would mean reading the document again.
            exports = {}
            if "csv" in body.exports:
                exports["csv"] = "\ufeff" + timeline_csv(result)  # Excel needs the mark.
            if "html" in body.exports:
                exports["html"] = render_report(result, title=body.title)
            return result.to_dict() | ({"exports": exports} if exports else {})

        return await worker.respond(request, job)

    @api.post("/choose", operation_id="choose", response_model=schemas.ChoiceResponse)
    async def choose(body: schemas.ChooseRequest, request: Request) -> Response:
        """Pick the option that the text supports best."""

        def job() -> dict[str, Any]:
            result = choice().choose(
                body.text, body.question, body.options, every_window=body.every_window
            )
            return result.to_dict()

        return await worker.respond(request, job)

    @api.post(
        "/document",
        operation_id="document",
        response_model=schemas.DocumentResponse,
        openapi_extra=_FILE_BODY,
    )
    async def document(
        request: Request,
        name: Annotated[str, Query(description="A label, never opened as a path.")] = "upload",
    ) -> Response:
        """The text of the file in the body, as the command line would read it."""
        content = await request.body()

        def job() -> dict[str, Any]:
            # Doubts, such as pages without text, are for the sender and not for the log.
            with collected_doubts() as doubts:
                text = document_from_bytes(content, name).text
            return {"name": name, "text": text, "warnings": doubts}

        return await worker.respond(request, job)

    return api


def _describe(request: Request, error: RequestValidationError, most: int = 5) -> str:
    """Name the fields and causes. FastAPI's own reply would repeat the whole document."""
    if "json" not in request.headers.get("content-type", ""):
        return "Send JSON, with the header 'Content-Type: application/json'"
    causes = []
    for each in error.errors():
        place = ".".join(str(part) for part in each["loc"][1:])
        if each["type"] == "json_invalid":
            return f"The body is not JSON: {each['ctx']['error']} at character {place}"
        causes.append(f"{place or 'body'}: {each['msg']}")
    return "; ".join(causes[:most]) + (f"; and {len(causes) - most} more" if causes[most:] else "")
