"""Parses the period that a request names in its query or its body."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter

from api.v1.support.filters import UtcDateTimeField
from dealing.fields import Unreadable
from floor import periods
from floor.models import Room

_ISO = ["%Y-%m-%d"]
_DESCRIBED = {
    "day": "A gaming day, such as 2026-03-08. With no period given, it is today.",
    "last_day": "With `day`, a range of gaming days.",
    "shift": "One shift of `day`, from 1.",
    "since": "With `until`, any span, in ISO 8601. With no offset, a time is the room's.",
    "until": "The end of the span, which is not part of it.",
    "table": "A table's id.",
}
PARAMETERS = [OpenApiParameter(name, str, description=text) for name, text in _DESCRIBED.items()]


class _PeriodForm(forms.Form):
    day = forms.DateField(required=False, input_formats=_ISO)
    last_day = forms.DateField(required=False, input_formats=_ISO)
    shift = forms.IntegerField(required=False)
    since = UtcDateTimeField(required=False)
    until = UtcDateTimeField(required=False)
    table = forms.IntegerField(required=False)


def period_of(given: Mapping[str, Any]) -> periods.Period:
    with timezone.override(Room.current().zone):
        form = _PeriodForm({name: str(given[name]) for name in given if given[name] is not None})
        for field, problems in form.errors.items():
            raise Unreadable(" ".join(map(str, problems)), field)
    return periods.from_parameters(shift_number=form.cleaned_data.pop("shift"), **form.cleaned_data)
