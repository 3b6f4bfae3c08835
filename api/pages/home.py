"""Serves the home page: the sign-in form, or the page that suits the person's role."""

from django.contrib.auth.views import LoginView, LogoutView
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render

from api.access import MANAGER, OVERSIGHT
from api.pages.hands import hands_to_list, listed
from api.pages.review import morning_review
from floor.desk import routing
from floor.models import Person, Role
from tables.models import Hand

LATEST_HANDS = 30
_HOME_PAGES = {Role.HOST: "/seating", Role.CAGE: "/counts", Role.SERVICE: "/calls"}

_sign_in = LoginView.as_view(template_name="pages/sign_in.html")
_sign_out = LogoutView.as_view()


def home(request: HttpRequest) -> HttpResponseBase:
    if not isinstance(request.user, Person):
        return _sign_in(request)
    if request.user.has_any_role(MANAGER) and Hand.objects.exists():
        return morning_review(request)
    home_pages = [path for role, path in _HOME_PAGES.items() if role in request.user.roles]
    if home_pages and not request.user.has_any_role(OVERSIGHT):
        return redirect(home_pages[0])
    hands = hands_to_list().order_by("-pk")[:LATEST_HANDS]
    return render(request, "pages/home.html", {"hands": [*map(listed, hands)]})


def sign_out(request: HttpRequest) -> HttpResponseBase:
    """Sign out, and stop routing calls to this person."""
    if request.method == "POST" and isinstance(request.user, Person):
        routing.sign_out(request.user)
    return _sign_out(request)
