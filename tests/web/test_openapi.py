"""Schemathesis sends what the OpenAPI document allows, and what it forbids."""

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)
from web.fakes import FakeTemporal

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
@pytest.mark.parametrize("path", ["/v1/ask", "/v1/choose", "/v1/timeline", "/v1/document"])
def test_no_request_breaks_the_server(api, path, mode):
    @given(api[path]["POST"].as_strategy(generation_mode=mode))
    @settings(
        max_examples=15, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
    )
    def check(case):
        case.call_and_validate(checks=CHECKS, timeout=60)

    check()


def test_the_document_describes_the_commands_json(api):
    described = api.raw_schema["components"]["schemas"]["Timeline"]
    assert described["required"] == list(FakeTemporal().timeline("It failed.").to_dict())
