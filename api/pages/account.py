"""Renders the page on which people change their own password, PIN and second factor."""

from base64 import b32encode

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from api.access import AUDITING, STAFF
from api.pages.access import role_required
from api.v1.account import NEW_DEVICE
from floor.accounts import credentials
from floor.models import Person


@role_required(STAFF)
def account(request: HttpRequest, person: Person) -> HttpResponse:
    context: dict[str, object] = {
        "has_second_factor": credentials.second_factor_of(person) is not None,
        "may_have_second_factor": person.has_any_role(AUDITING),
    }
    new = credentials.second_factor_of(person, confirmed=False)
    if new and new.pk == request.session.get(NEW_DEVICE):
        context["qr"] = segno.make(new.config_url).svg_data_uri(scale=5, light="#fff")
        context["secret"] = b32encode(new.bin_key).decode()
    return render(request, "pages/account.html", context)
