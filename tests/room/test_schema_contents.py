"""Test that the schema has every route, file and published name, in forms that generators read."""

import json
import re
from typing import Literal

import jsonschema_rs
import msgspec
import pytest

from api.server import stream
from api.v1.support.responses import Page
from api.v1.support.schema import schema_of
from api.v1.support.schema_types import describe_types
from api.v1.urls import urlpatterns
from floor.reports.exports import MEDIA_TYPES
from tests.room.schema_client import api_schema, operations
from tests.support import ROOT


def test_the_schema_has_every_method_of_every_route_and_both_streams():
    routes = {
        f"{method.upper()} /api/v1/" + re.sub(r"<\w+:(\w+)>", r"{\1}", str(url.pattern))
        for url in urlpatterns
        for method in ("get", "post", "put", "patch", "delete")
        if hasattr(url.callback.view_class, method)
    }
    streams = {"GET /api/v1/stream", "GET /api/v1/tables/{id}/stream"}
    assert set(operations()) == routes | streams
    for route in streams:
        assert stream.PATH.fullmatch(route.removeprefix("GET ").format(id=1))
        assert list(operations()[route]["responses"]["200"]["content"]) == ["text/event-stream"]


def test_a_path_with_an_ending_has_that_kind_of_file():
    files = {route: route.rpartition(".")[2] for route in operations() if "." in route}
    assert set(files.values()) == {"pdf", "csv", "xlsx", "zip", "phh"}
    for route, ending in files.items():
        media_type, *others = operations()[route]["responses"]["200"]["content"]
        assert media_type == MEDIA_TYPES[ending].partition(";")[0]
        assert others == ([] if ending == "csv" else ["application/octet-stream"])


@pytest.mark.parametrize("file", sorted(ROOT.glob("tests/cases/schema-names-*.json")))
def test_the_names_that_a_release_published_stay(file):
    """A component loses its name if a new type has the same one. Rename the new type."""
    published = json.loads(file.read_text())
    routes = {operation["operationId"]: route for route, operation in operations().items()}
    assert published["operations"].items() <= routes.items()
    assert set(published["components"]) <= set(api_schema()["components"]["schemas"])


def described(*kinds):
    """Return a schema whose `anyOf` has these types."""
    return describe_types({"anyOf": [*map(schema_of, kinds)], "components": {}})


def test_two_types_with_one_name_are_both_described():
    kinds = [msgspec.defstruct("Same", [(name, int)], module=name) for name in ("one", "two")]
    components = described(*kinds)["components"]["schemas"].values()
    assert [(one["required"], one.get("title")) for one in components] == [
        (["one"], None),
        (["two"], None),
    ]


def test_a_page_of_a_tagged_union_has_no_name_that_lists_its_members():
    opened, closed = (msgspec.defstruct(name, [], tag=True) for name in ("Opened", "Closed"))
    schema = described(Page[opened | closed])
    assert list(schema["components"]["schemas"]) == ["Closed", "Opened"]
    validator = jsonschema_rs.Draft202012Validator(schema)
    assert validator.is_valid({"results": [{"type": "Closed"}], "next": None})
    assert not validator.is_valid({"results": [{"type": "Other"}], "next": None})


@pytest.mark.parametrize("kind", [tuple[int, int], tuple[int, Literal[2]]])
def test_a_tuple_keeps_its_length_and_types_without_a_boolean_schema(kind):
    schema = described(kind)
    assert "false" not in json.dumps(schema)
    is_valid = jsonschema_rs.Draft202012Validator(schema).is_valid
    assert [*filter(is_valid, ([1], [1, 2], [1, "2"], [1, 2, 2]))] == [[1, 2]]
