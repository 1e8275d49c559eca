"""The shapes of the requests and responses under /v1/cases."""

from types import GenericAlias
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, create_model

from closeread.chronology.corrections.edits import Outcome
from closeread.chronology.corrections.file import Corrections
from closeread.chronology.corrections.records import Kind
from closeread.web.schemas import EXAMPLE, AnswerResponse, Dated, Request, TimelineResponse

Format = Literal["md", "csv", "xlsx", "docx", "html", "json"]
Name = Annotated[str, Field(min_length=1, max_length=1000, description="A label, never opened.")]
CorrectionsFile = Annotated[
    dict[str, Any],
    Field(description="The JSON of a corrections file.", examples=[Corrections().to_dict()]),
]


class Text(Request):
    name: Name
    text: str = Field(examples=[EXAMPLE])


class File(Request):
    name: Name
    content: str = Field(description="Its bytes.", json_schema_extra={"contentEncoding": "base64"})


class Corrected(Request):
    corrections: CorrectionsFile | None = None


class ReadRequest(Dated, Corrected):
    documents: list[Text | File] = Field(min_length=1, max_length=1000)
    replaces: str | None = Field(
        None, description="The id of a case to forget after this. Its documents are not read again."
    )


class Words(Request):
    """An entry's quote or, for `add`, any words."""

    source: str
    start: int = Field(ge=0)
    end: int = Field(ge=0)


class CorrectRequest(Corrected):
    kind: Kind
    at: Words
    other: Words | None = Field(None, description="For `merge`, `split` and `before`.")
    begins: str | None = Field(None, max_length=100, examples=["14 March 2024 09:20"])
    ends: str | None = Field(None, max_length=100)
    text: str | None = Field(None, description="For `reword`.")


class Question(Request):
    question: str = Field(examples=["When did the outage begin?"])
    entry: list[str] = Field(
        [], max_length=100, description="The ids of the entries to take where several fit."
    )


class CaseAskRequest(Corrected):
    questions: list[Question] = Field(min_length=1, max_length=100)


class ExportRequest(Corrected):
    format: Format
    title: str = Field("Chronology", max_length=1000)
    note: str = Field("", max_length=5000, description="A line that says what the file holds.")
    entries: list[str] | None = Field(None, description="Their ids; by default, the key entries.")


class DocumentText(BaseModel):
    source: str
    text: str
    warnings: list[str]


class Failure(BaseModel):
    name: str
    detail: str


class CaseDocuments(BaseModel):
    id: str
    documents: list[DocumentText]
    failures: list[Failure] = Field(description="The files that could not be read.")


_REVIEW: dict[str, Any] = {"timeline": (TimelineResponse, ...), "outcomes": (list[Outcome], ...)}
Review = create_model("Review", **_REVIEW)
CaseResponse = create_model("Case", __base__=CaseDocuments, **_REVIEW)
CorrectResponse = create_model("Correction", corrections=(CorrectionsFile, ...), **_REVIEW)
CaseAskResponse = GenericAlias(list, AnswerResponse)
