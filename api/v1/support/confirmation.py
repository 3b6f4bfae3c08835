"""Lets a page have a doubtful request confirmed. A program that does not ask is never stopped."""

from collections.abc import Iterable

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from api.problems import NeedsConfirmationError
from dealing.phrases import Phrase

ASK = OpenApiParameter(
    "ask", bool, description="Answer 409 `needs_confirmation` to what looks like a mistake."
)


def ask_about(request: Request, doubts: Iterable[Phrase]) -> None:
    """Stop a request that has `?ask=true` if there are doubts. Only then are they looked for."""
    if request.query_params.get(ASK.name) == "true" and (found := list(doubts)):
        raise NeedsConfirmationError(found)
