"""The shapes of requests and responses. The readers judge the values."""

from dataclasses import fields
from types import GenericAlias
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, create_model

from closeread.choice.results import Choice
from closeread.chronology.results import Timeline
from closeread.temporal.results import Answer

Export = Literal["csv", "html"]

EXAMPLE = "The outage began at 09:20, after the team deployed a faulty update."


class Request(BaseModel):
    # A misspelt key is an error, and so is one such as "model" or "path".
    model_config = ConfigDict(extra="forbid", strict=True)


class Dated(Request):
    date: str | None = Field(
        None, description="The day the text was written.", json_schema_extra={"format": "date"}
    )
    day_first: bool | None = Field(None, description="Whether 03/04 is the 3rd of April.")


class _TemporalRequest(Dated):
    text: str = Field(examples=[EXAMPLE])


class AskRequest(_TemporalRequest):
    questions: list[str] = Field(
        min_length=1, max_length=100, examples=[["What happened before the outage?"]]
    )
    anchor_at: int | None = Field(
        None, ge=0, description="The offset of the event meant, where several fit the question."
    )


class TimelineRequest(_TemporalRequest):
    exports: list[Export] = Field([], description="Files to return as well, under `exports`.")
    title: str = Field("Timeline", description="The title of the HTML export.")


class ChooseRequest(Request):
    text: str | list[str] | dict[str, str] = Field(
        description="A document, several, or several by name.", examples=[EXAMPLE]
    )
    question: str = Field(examples=["An @placeholder caused the outage."])
    options: list[str] = Field(examples=[["update", "earthquake"]])
    every_window: bool = Field(False, description="Read all of a long text, not its best parts.")


class Problem(BaseModel):
    detail: str


class DocumentResponse(BaseModel):
    name: str
    text: str
    warnings: list[str]


class Health(BaseModel):
    status: Literal["ok"]


def _response(result: type[Any], **more: Any) -> type[BaseModel]:
    """The shape of `result.to_dict()`, which leaves out the document."""
    shown: dict[str, Any] = {each.name: (each.type, ...) for each in fields(result) if each.repr}
    return create_model(result.__name__, **shown, **more)


AnswerResponse = _response(Answer)
AskResponse = GenericAlias(list, AnswerResponse)
ChoiceResponse = _response(Choice)
TimelineResponse = _response(Timeline, exports=(dict[Export, str], {}))
