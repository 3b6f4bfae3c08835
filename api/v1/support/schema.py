"""Describes the routes to drf-spectacular, from the types that parse bodies and build answers."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

import msgspec
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

from api import problems
from api.bodies import KEY_HEADER
from api.v1.support.responses import Problem
from dealing.cards import Card
from dealing.fields import Text
from dealing.games import GAMES
from tables.command_request import MAX_COMMANDS_AT_ONCE, Envelope
from tables.commands import NewTable, any_command

F = TypeVar("F", bound=Callable[..., Any])

_PROBLEMS = {
    400: "`invalid`, naming the field",
    401: "`unauthenticated`",
    403: "`forbidden`",
    404: "`not_found`",
    409: "The refusal's code, or `stale`",
    413: "`too_large`",
    422: "`key_reused`",
    429: "`throttled`, with `Retry-After`",
    503: "`unavailable`: send the same request again",
}
ANY_FILE = "*/*"
_components: dict[str, Any] = {}


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "api.access.StaffAuthentication"
    name = "bearer"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "From `floorcall token USER`."}


class TabletScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "api.access.TabletAuthentication"
    name = "tablet"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "From `POST /tablet/enrol`."}


def route(
    name: str,
    *,
    answer: Any,
    status: int = 200,
    body: Any = None,
    problems_too: Sequence[int] = (),
    parameters: Sequence[OpenApiParameter] = (),
    media_type: str = "application/json",
) -> Callable[[F], F]:
    """Describe a view method. `answer` and `body` are each a type or a JSON schema."""
    responses: dict[Any, Any] = {(status, media_type): answer and schema_of(answer)}
    for code in sorted({400, 401, 403, 404, 503, *problems_too, *([413] if body else [])}):
        responses[code, problems.MEDIA_TYPE] = OpenApiResponse(_problem_schema(), _PROBLEMS[code])
    return extend_schema(
        operation_id=None if media_type == ANY_FILE else name,  # it may serve several paths
        summary=name.replace("_", " ").capitalize(),
        request=body and {"application/json": schema_of(body)},
        responses=responses,
        parameters=list(parameters),
    )


def idempotent_route(name: str, **described: Any) -> Callable[[F], F]:
    """Describe a view method that can be refused, and that accepts an idempotency key."""
    key = idempotency_key(required=False)
    parameters = [key, *described.pop("parameters", ())]
    return route(name, problems_too=[409, 422], parameters=parameters, **described)


def idempotency_key(*, required: bool) -> OpenApiParameter:
    text = "The same key with the same body records nothing, and gives the first outcome again."
    return OpenApiParameter(KEY_HEADER, str, "header", required, text)


def schema_of(kind: Any) -> dict[str, Any]:
    if isinstance(kind, dict):
        return kind
    (schema,) = _schemas_of([kind])
    return schema


@cache
def _problem_schema() -> dict[str, Any]:
    return schema_of(Problem)


def _schemas_of(kinds: list[Any]) -> list[dict[str, Any]]:
    """Describe the types together, so that two with the same name get distinct components."""
    schemas, components = msgspec.json.schema_components(
        kinds, ref_template="#/components/schemas/{name}", schema_hook=_string_schema
    )
    _components.update(components)
    return list(schemas)


def new_table() -> dict[str, Any]:
    """Return the schema of the body that opens a table, with each game's rules."""
    schema = schema_of(NewTable)
    fields = _components[NewTable.__name__]["properties"]
    fields["game"] = {"enum": list(GAMES)}
    fields["rule_set"] = {"type": "integer"}
    _components[NewTable.__name__]["required"] = ["name"]
    fields["rules"] = {"anyOf": _schemas_of([game.rules_type for game in GAMES.values()])}
    return schema


def commands() -> dict[str, Any]:
    """Return the schema of a body with one command or a batch, for any game."""
    one = {"anyOf": _schemas_of([any_command(game) for game in GAMES.values()])}
    listed = {"type": "array", "items": one, "minItems": 1, "maxItems": MAX_COMMANDS_AT_ONCE}
    batch = {"type": "object", "properties": {"commands": listed}, "required": ["commands"]}
    examples = [{"type": "take_table"}, {"type": "bet", "seat": 2, "to": 400, "after": 17}]
    return {"allOf": [schema_of(Envelope), {"anyOf": [one, batch]}], "examples": examples}


def add_components(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Add the collected components to the schema. This is a drf-spectacular hook."""
    schemas = result["components"].setdefault("schemas", {})
    for name, schema in sorted(_components.items()):
        if "enum" in schema.get("properties", {}).get("type", ()):
            # A command may have the envelope's fields beside its own.
            schema = {key: value for key, value in schema.items() if key != "additionalProperties"}
        schemas[name] = schema
    return result


def _string_schema(kind: type) -> dict[str, Any]:
    if issubclass(kind, Card):
        return {"type": "string", "examples": list(kind.examples)}
    if issubclass(kind, Text):
        return {"type": "string", "maxLength": kind.longest}
    raise NotImplementedError
