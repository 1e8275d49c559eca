"""The routes that read documents once, and then list, ask, correct and export them."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from fastapi import APIRouter, Request
from fastapi.responses import Response

from closeread.chronology.corrections.file import Corrections, as_corrections
from closeread.chronology.corrections.places import Location
from closeread.chronology.results import Entry
from closeread.errors import InputError
from closeread.exports import export_entries
from closeread.report import render_report
from closeread.web import case_schemas as schemas
from closeread.web.cases import CaseStore, HeldCase
from closeread.web.responses import PRIVATE_HEADERS
from closeread.web.schemas import Problem
from closeread.web.uploads import bytes_of, read_uploads
from closeread.web.worker import Worker

if TYPE_CHECKING:
    from closeread.case import Case
    from closeread.reader import TemporalReader

_FORGOTTEN = {"model": Problem, "description": "The server does not hold the case (any longer)."}
_CONTRADICTION = {"model": Problem, "description": "It contradicts another correction."}
_EXPORT = {"content": {"application/octet-stream": {}}, "description": "The file."}


def case_routes(temporal: Callable[[], "TemporalReader"], worker: Worker) -> APIRouter:
    """Each request carries all the corrections, so the server holds nothing that it can lose."""
    api, store = APIRouter(), CaseStore()
    one = APIRouter(prefix="/cases/{id}", responses={404: _FORGOTTEN})

    def corrected(case_id: str, body: schemas.Corrected) -> "Case":
        return store.get(case_id).under(as_corrections(body.corrections))

    @api.post("/cases", operation_id="read_case", response_model=schemas.CaseResponse)
    async def read(body: schemas.ReadRequest, request: Request) -> Response:
        """Read documents into one chronology, and hold the case in memory under its `id`."""

        def job() -> dict[str, Any]:
            corrections, uploads = as_corrections(body.corrections), read_uploads(body.documents)
            memory = store.memory_of(body.replaces or "")
            case = temporal().read(
                list(uploads.documents.values()),
                date=body.date,
                day_first=body.day_first,
                corrections=corrections,
                memory=memory,
            )
            documents = [
                {"source": source, "text": document.text, "warnings": uploads.warnings[source]}
                for source, document in uploads.documents.items()
            ]
            held = HeldCase(case, documents, uploads.failures, memory)
            store.remove(body.replaces or "")
            store.add(held)
            return _documents(held) | _review(case)

        return await worker.respond(request, job)

    @api.post("/corrections", operation_id="open_corrections", response_model=dict[str, Any])
    async def open_corrections(body: schemas.File, request: Request) -> Response:
        """Check a corrections file, and return its JSON."""
        return await worker.respond(
            request, lambda: Corrections.from_bytes(bytes_of(body), body.name).to_dict()
        )

    @one.get("", operation_id="case_documents", response_model=schemas.CaseDocuments)
    async def documents(id: str, request: Request) -> Response:
        """The texts that the case's offsets count into."""
        return await worker.respond(request, lambda: _documents(store.get(id)))

    @one.delete("", operation_id="forget_case")
    async def forget(id: str) -> dict[str, str]:
        """Drop the case from memory now."""
        store.remove(id)
        return {"id": id}

    @one.post("/timeline", operation_id="case_timeline", response_model=schemas.Review)
    async def timeline(id: str, body: schemas.Corrected, request: Request) -> Response:
        """The chronology under some corrections, and what became of each."""
        return await worker.respond(request, lambda: _review(corrected(id, body)))

    @one.post(
        "/correct",
        operation_id="correct_case",
        response_model=schemas.CorrectResponse,
        responses={409: _CONTRADICTION},
    )
    async def correct(id: str, body: schemas.CorrectRequest, request: Request) -> Response:
        """Add one correction to those given. Keep the `corrections` that come back."""

        def job() -> dict[str, Any]:
            held = store.get(id)
            held.case = held.under(as_corrections(body.corrections)).correct(
                body.kind,
                Location(**body.at.model_dump()),
                Location(**body.other.model_dump()) if body.other else None,
                begins=body.begins,
                ends=body.ends,
                text=body.text,
            )
            return {"corrections": held.case.corrections.to_dict(), **_review(held.case)}

        return await worker.respond(request, job)

    @one.post("/ask", operation_id="ask_case", response_model=schemas.CaseAskResponse)
    async def ask(id: str, body: schemas.CaseAskRequest, request: Request) -> Response:
        """Answer questions of any kind: one object for each."""

        def job() -> list[dict[str, Any]]:
            case = corrected(id, body)
            return [case.ask(each.question, entry=each.entry).to_dict() for each in body.questions]

        return await worker.respond(request, job)

    @one.post(
        "/export", operation_id="export_case", response_class=Response, responses={200: _EXPORT}
    )
    async def export(id: str, body: schemas.ExportRequest, request: Request) -> Response:
        """Some entries as a file, as `timeline --out` writes it."""

        def job() -> Response:
            content = _exported(corrected(id, body), body)
            # Never as a page of this site, whatever the format.
            return Response(content, headers=PRIVATE_HEADERS, media_type="application/octet-stream")

        return await worker.respond(request, job)

    api.include_router(one)
    return api


def _documents(held: HeldCase) -> dict[str, Any]:
    return {"id": held.id, "documents": held.documents, "failures": held.failures}


def _review(case: "Case") -> dict[str, Any]:
    return {"timeline": case.timeline.to_dict(), "outcomes": list(map(asdict, case.outcomes))}


def _exported(case: "Case", body: schemas.ExportRequest) -> bytes:
    entries = _chosen(case.entries, body.entries)
    if body.format != "html":
        return export_entries(entries, body.format, title=body.title, note=body.note)
    timeline = replace(case.timeline, entries=entries)
    return render_report(timeline, title=body.title, note=body.note).encode()


def _chosen(entries: list[Entry], ids: list[str] | None) -> list[Entry]:
    if ids is None:
        return [entry for entry in entries if entry.key and not entry.hidden]
    wanted = set(ids)
    if unknown := wanted - {entry.id for entry in entries}:
        raise InputError(f"the case has no entry {min(unknown)!r}")
    return [entry for entry in entries if entry.id in wanted]
