"""Parses JSON request bodies and idempotency keys, and renders JSON answers."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache, partial
from typing import IO, Any

import msgspec
from django.utils.translation import get_language, gettext
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from dealing.fields import Unreadable, check_nesting, too_deep
from dealing.phrases import Translate, render
from dealing.records.decoding import decode_bytes

KEY_HEADER = "Idempotency-Key"
_KEY = re.compile(r"[ -~]{1,255}")


class JsonParser(BaseParser):
    """Reads a body as a JSON object whatever its declared type, so that a plain `curl -d` works."""

    media_type = "*/*"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        assert parser_context is not None
        raw = parser_context["request"].body  # unlike the stream, this enforces the size limit
        try:
            body = msgspec.json.decode(decode_bytes(raw))
        except RecursionError:
            raise too_deep().within("body") from None
        except ValueError as error:
            raise Unreadable(f"Is not JSON ({error})", "body") from None
        if not isinstance(body, dict):
            raise Unreadable("Must be a JSON object", "body")
        check_nesting(body)
        return body


def parse_body(request: Request, *, optional: bool = False) -> dict[str, Any]:
    """Return the request's JSON object. An `optional` body that is empty counts as `{}`."""
    if request.stream is None and not optional:
        raise Unreadable("Is not JSON (Input data was truncated)", "body")
    return dict(request.data)


def idempotency_key_of(request: Request, *, required: bool = False) -> str | None:
    key: str | None = request.META.get("HTTP_IDEMPOTENCY_KEY")
    if key is None and required:
        raise Unreadable(
            "Is missing; send a new one, such as a UUID, with each command", KEY_HEADER
        )
    if key is not None and not _KEY.fullmatch(key):
        raise Unreadable("Must be 1 to 255 printable ASCII characters", KEY_HEADER)
    return key


def as_json(data: object) -> bytes:
    """Encode an answer, with its phrases in the active language."""
    return msgspec.json.encode(data, enc_hook=partial(render, translate=_gettext(get_language())))


@cache
def _gettext(language: str | None) -> Translate:
    """Return a `gettext` with a cache for this language. A tablet's answer has 200 phrases."""
    return lru_cache(maxsize=4096)(gettext)


class JsonRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        return b"" if data is None else as_json(data)


class AlwaysJson(DefaultContentNegotiation):
    """Ignores the `Accept` header, because each route has only one kind of answer."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
