"""Routes with which people change their own password, PIN and second factor."""

from django.contrib.auth import update_session_auth_hash
from django.utils.translation import gettext
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.access import AUDITING, AUTHORIZATION, STAFF, person_of
from api.bodies import parse_body
from api.v1.staff import person_view
from api.v1.support.responses import Digits, PersonView
from api.v1.support.schema import route
from dealing.fields import Name, Text, Unreadable, parse
from floor.accounts import credentials, staff
from floor.models import Person

NEW_DEVICE = "new_second_factor"
"""Under this key, a session remembers the unconfirmed device that it has made."""


class CurrentPassword(Struct, forbid_unknown_fields=True):
    current_password: Text


class NewCredentials(CurrentPassword):
    """A new `password` or `pin`. Each can be given `again`, as a check against a slip."""

    password: Text | None = None
    pin: Digits | None = None
    again: Text | None = None


class NewSecret(Struct):
    """`otpauth` is the address that an authenticator app takes, usually as a QR code."""

    otpauth: str


class AppCode(Struct, forbid_unknown_fields=True):
    code: Name


class Credentials(APIView):
    allowed_roles = {"POST": STAFF}

    @route("change_my_password_or_pin", body=NewCredentials, answer=PersonView, problems_too=[429])
    def post(self, request: Request) -> Response:
        """Change your own password or PIN. A new password signs your other browsers out."""
        new = parse(parse_body(request), NewCredentials)
        if new.password is None and new.pin is None:
            raise Unreadable(gettext("Give a new password or a new PIN"), "password")
        if new.again not in (None, new.password or new.pin):
            raise Unreadable(gettext("Is not the same"), "again")
        person = _with_password(request, new)
        staff.change_person(person, by=person, password=new.password, pin=new.pin)
        if AUTHORIZATION not in request.META:
            update_session_auth_hash(request, person)
        return Response(person_view(person))


class SecondFactor(APIView):
    allowed_roles = {"POST": AUDITING}

    @route("begin_my_second_factor", body=CurrentPassword, answer=NewSecret, problems_too=[429])
    def post(self, request: Request) -> Response:
        """Make a secret for an authenticator app. It counts once a code has confirmed it."""
        person = _with_password(request, parse(parse_body(request), CurrentPassword))
        device = credentials.begin_second_factor(person)
        if AUTHORIZATION not in request.META:  # only this browser may see the secret on its page
            request.session[NEW_DEVICE] = device.pk
        return Response(NewSecret(device.config_url))


class SecondFactorConfirmation(APIView):
    allowed_roles = {"POST": AUDITING}

    @route("confirm_my_second_factor", body=AppCode, answer=PersonView)
    def post(self, request: Request) -> Response:
        code = parse(parse_body(request), AppCode).code
        credentials.confirm_second_factor(person_of(request), code)
        return Response(person_view(person_of(request)))


class SecondFactorRemoval(APIView):
    allowed_roles = {"POST": STAFF}

    @route("remove_my_second_factor", body=CurrentPassword, answer=PersonView, problems_too=[429])
    def post(self, request: Request) -> Response:
        person = _with_password(request, parse(parse_body(request), CurrentPassword))
        credentials.remove_second_factor(person, by=person)
        return Response(person_view(person))


def _with_password(request: Request, body: CurrentPassword) -> Person:
    credentials.check_password(person_of(request), body.current_password)
    return person_of(request)
