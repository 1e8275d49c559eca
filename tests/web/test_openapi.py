"""Schemathesis sends what the OpenAPI document allows, and what it forbids."""

import httpx
import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)
from web.fakes import CASE, FakeTemporal, fake_app

OPERATIONS = [
    (method.upper(), path)
    for path, methods in fake_app().openapi()["paths"].items()
    for method in methods
    if path.startswith("/v1")
]
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


@pytest.fixture(scope="module")
def api(server):
    return schemathesis.openapi.from_url(f"{server}/openapi.json")


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_no_request_breaks_the_server(api, server, method, path, mode):
    if method != "POST" and mode == schemathesis.GenerationMode.NEGATIVE:
        pytest.skip("it takes only an id, and any text is one")
    documents = [{"name": name, "text": text} for name, text in CASE.items()]
    held = httpx.post(f"{server}/v1/cases", json={"documents": documents}, trust_env=False).json()

    @given(api[path][method].as_strategy(generation_mode=mode), st.integers(0, 4))
    @settings(
        max_examples=15, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
    )
    def check(case, sometimes):
        # No made-up id or source is ever right, and a 404 tests little.
        if "{id}" in path and sometimes != 4:
            case.path_parameters = {"id": held["id"]}
            if isinstance(case.body, dict) and sometimes < 3:
                case.body.pop("corrections", None)
                for words in (case.body.get("at"), case.body.get("other")):
                    if isinstance(words, dict):
                        words.update(source="log.txt", start=17 * sometimes, end=60)
        case.call_and_validate(checks=CHECKS, timeout=60)

    check()


def test_the_document_describes_the_commands_json(api):
    described = api.raw_schema["components"]["schemas"]["Timeline"]
    assert described["required"] == list(FakeTemporal().timeline("It failed.").to_dict())
