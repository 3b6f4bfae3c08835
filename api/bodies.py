"""JSON in and out."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, partial
from typing import Any

import msgspec
from django.http import HttpResponse
from django.utils.translation import gettext
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from dealing.fields import Unreadable, check_nesting, too_deep
from dealing.phrases import render
from dealing.records.decoding import decode_bytes

KEY_HEADER = "Idempotency-Key"
_KEY = re.compile(r"[ -~]{1,255}")


def parse_body(request: Request, *, optional: bool = False) -> dict[str, Any]:
    """Read as JSON whatever its declared type, so that a plain `curl -d` works."""
    sent = request._request.body
    if optional and not sent:
        return {}
    try:
        body = msgspec.json.decode(decode_bytes(sent))
    except RecursionError:
        raise too_deep().within("body") from None
    except ValueError as error:
        raise Unreadable(f"Is not JSON ({error})", "body") from None
    if not isinstance(body, dict):
        raise Unreadable("Must be a JSON object", "body")
    check_nesting(body)
    return body


def idempotency_key_of(request: Request, *, required: bool = False) -> str | None:
    key: str | None = request._request.META.get("HTTP_IDEMPOTENCY_KEY")
    if key is None and required:
        raise Unreadable(
            "Is missing; send a new one, such as a UUID, with each command", KEY_HEADER
        )
    if key is not None and not _KEY.fullmatch(key):
        raise Unreadable("Must be 1 to 255 printable ASCII characters", KEY_HEADER)
    return key


def as_json(data: object) -> bytes:
    """Encode an answer, with its phrases in the active language."""
    translate = cache(gettext)  # a tablet's answer has some 200 phrases, most of them repeats
    return msgspec.json.encode(data, enc_hook=partial(render, translate=translate))


def answer(data: object) -> HttpResponse:
    """For the routes of play. DRF's `Response` is a template response, which costs more."""
    return HttpResponse(as_json(data), content_type=JsonRenderer.media_type)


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
    """Each route has one form of answer, so `Accept` has nothing to choose."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
