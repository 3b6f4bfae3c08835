"""Holds each answer that the tests get against the API's schema, which clients are made from."""

from functools import cache

import jsonschema_rs
from django.test import Client
from django.urls import Resolver404
from drf_spectacular.generators import SchemaGenerator

from api.v1.support.schema import ANY_FILE


class SchemaCheckingClient(Client):
    def request(self, **request):
        response = super().request(**request)
        try:
            path = "/" + response.resolver_match.route.replace("<int:id>", "{id}")
        except Resolver404:
            return response
        method = request["REQUEST_METHOD"].lower()
        if method in api_schema()["paths"].get(path, ()):
            _check(response, path, method)
        return response


def _check(response, path, method):
    described, status = api_schema()["paths"][path][method]["responses"], str(response.status_code)
    what = f"{method.upper()} {path}, {status}"
    assert status in described, f"the schema lacks {what}"
    if (content := described[status].get("content")) and ANY_FILE not in content:
        kind = response["Content-Type"].partition(";")[0]
        assert kind in content, f"the schema lacks {kind} for {what}"
        if kind.endswith("json") and not response.streaming:
            wrong = next(_validator(path, method, status, kind).iter_errors(response.json()), None)
            assert wrong is None, f"{what}: {wrong.instance_path}: {wrong.message[:500]}"


@cache
def api_schema():
    return SchemaGenerator().get_schema(public=True)


def validator_of(schema):
    return jsonschema_rs.Draft202012Validator(schema | {"components": api_schema()["components"]})


@cache
def _validator(path, method, status, kind):
    responses = api_schema()["paths"][path][method]["responses"]
    return validator_of(responses[status]["content"][kind]["schema"])
