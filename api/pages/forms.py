"""What a page's form does with the floor's answer."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext

from api.access import browser_of
from dealing.fields import MAX_CENTS, Text, Unreadable
from dealing.refusals import Refusal
from floor import table_commands
from floor.models import Person
from tables.history.writing import Work
from tables.refusals import ForbiddenError


class TextField(forms.CharField):
    """Held to the same limits as the API's."""

    def __init__(self, kind: type[Text] = Text, **options: Any) -> None:
        super().__init__(max_length=kind.longest, **options)
        self.kind = kind

    def clean(self, value: Any) -> str:
        typed = super().clean(value)
        try:
            return typed and str(self.kind.parse(typed))
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class MoneyField(forms.DecimalField):
    """Typed in dollars, and cleaned to cents."""

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=MAX_CENTS // 100, decimal_places=2, **options)

    def clean(self, value: Any) -> int | None:
        dollars = super().clean(value)
        return None if dollars is None else int(dollars * 100)

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, int):
            return value
        return Decimal(value).scaleb(-2) if value % 100 else value // 100

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)


def sentence(error: Unreadable) -> str:
    return f"{error.problem.removesuffix('.')}."


def submitted(form: forms.Form, action: Callable[..., object]) -> bool:
    """Give a valid form's values to `action`. Why it failed goes onto the form."""
    if not form.is_valid():
        return False
    try:
        action(**form.cleaned_data)
    except Unreadable as error:
        form.add_error(error.field if error.field in form.fields else None, sentence(error))
    except (ForbiddenError, Refusal) as error:
        form.add_error(None, error.sentence.render(gettext))
    except forms.ValidationError as error:
        form.add_error(None, error)
    return not form.errors


def at_the_table(request: HttpRequest, person: Person, table_id: int, work: Work) -> None:
    author = table_commands.author(person, browser_of(request))
    done = table_commands.act(table_id=table_id, work=work, request=None, key=None, author=author)
    if done.refusal:
        raise forms.ValidationError(done.refusal["detail"])
