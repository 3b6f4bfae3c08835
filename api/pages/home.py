"""Serves the home page: the sign-in form, or the page that suits the person's role."""

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render

from api.access import MANAGER, OVERSIGHT
from api.pages.hands import hands_to_list, listed
from api.pages.review import morning_review
from api.pages.sign_in import SignIn
from floor.models import Person, Role
from tables.models import Hand

LATEST_HANDS = 30
_HOME_PAGES = {Role.HOST: "/seating", Role.CAGE: "/counts", Role.SERVICE: "/calls"}

_sign_in = SignIn.as_view()


def home(request: HttpRequest) -> HttpResponseBase:
    # A sign-in counts even if another tab has signed somebody in since its form was shown.
    if not isinstance(request.user, Person) or request.method == "POST" or "next" in request.GET:
        return _sign_in(request)
    if request.user.has_any_role(MANAGER) and Hand.objects.exists():
        return morning_review(request)
    home_pages = [path for role, path in _HOME_PAGES.items() if role in request.user.roles]
    if home_pages and not request.user.has_any_role(OVERSIGHT):
        return redirect(home_pages[0])
    hands = hands_to_list().order_by("-pk")[:LATEST_HANDS]
    return render(request, "pages/home.html", {"hands": [*map(listed, hands)]})
