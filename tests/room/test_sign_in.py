"""Test signing in to the pages: lockouts, a person's own secrets, a second factor and expiry."""

from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.db.models import F
from django.test import Client
from django_otp.oath import totp

from floor.accounts import credentials, staff

PASSWORD, NEW = "a long pass phrase", "another long phrase"
A_LINK = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}


@pytest.fixture
def manager(manager):
    staff.change_person(manager.person, password=PASSWORD)
    return manager


def sign_in(client, password=PASSWORD, username="manager1", **more):
    return client.post("/", {"username": username, "password": password, **more})


def is_in(client):
    return client.get("/api/v1/me").status_code == 200


def post(client, path, **body):
    return client.post(f"/api/v1/{path}", body, content_type="application/json")


def lock_out(client):
    for username in ("manager1", "Manager1", "MANAGER1", "manager1", "manager1"):
        sign_in(client, "wrong", username)
    assert sign_in(client).status_code == 429


def test_trying_during_a_lockout_does_not_prolong_it(client, manager):
    lock_out(client)
    for _ in range(2):
        assert (sign_in(client).status_code, manager.get("me")["locked_out"]) == (429, True)
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=6))
    assert (manager.get("me")["locked_out"], sign_in(client).status_code) == (False, 302)


def test_a_new_password_lifts_a_lockout(client, manager):
    lock_out(client)
    manager.patch(f"staff/{manager.person.pk}", {"password": NEW})
    assert sign_in(client, NEW).status_code == 302


def test_people_change_their_own_password_and_stay_signed_in_only_there(client, manager):
    sign_in(client), sign_in(other := Client())
    for body, field in (
        ({"current_password": "wrong", "password": NEW}, "current_password"),
        ({"current_password": PASSWORD, "password": "short"}, "password"),
        ({"current_password": PASSWORD, "password": NEW, "again": "a slip"}, "again"),
        ({"current_password": PASSWORD}, "password"),
    ):
        assert post(client, "me/credentials", **body).json()["field"] == field
    assert (
        post(
            client, "me/credentials", current_password=PASSWORD, password=NEW, again=NEW
        ).status_code
        == 200
    )
    assert (is_in(client), is_in(other), sign_in(other, NEW).status_code) == (True, False, 302)
    manager.post("me/credentials", {"current_password": NEW, "pin": "4321"})
    assert manager.get("journal")["results"][0]["body"]["pin"] == "set"


def test_a_screen_left_open_cannot_be_used_to_guess_its_password(manager):
    guess = {"current_password": "wrong", "password": NEW}
    statuses = [manager.request("POST", "me/credentials", guess).status_code for _ in range(6)]
    assert statuses == [400] * 5 + [429]


@pytest.fixture
def app(client, manager):
    """Turn the manager's second factor on, and return a function that gives a later code."""
    sign_in(client)
    assert post(client, "me/second-factor", current_password=PASSWORD).json()["otpauth"]
    assert "Scan this" in client.get("/account").text
    key = credentials.second_factor_of(manager.person, confirmed=False).bin_key
    sign_in(other := Client())
    assert (is_in(other), "Scan this" in other.get("/account").text) == (True, False)
    assert post(client, "me/second-factor/confirmation", code=f"{totp(key):06}").json()[
        "second_factor"
    ]
    client.post("/sign-out")
    return lambda: f"{totp(key, drift=1):06}"


def test_a_second_factor_is_asked_for_and_its_code_works_once(client, app, settings):
    settings.OTP_TOTP_THROTTLE_FACTOR = 0
    assert client.get("/sign-in/code").url == "/"
    assert (sign_in(client, next="/journal").url, is_in(client)) == ("/sign-in/code", False)
    assert "did not work" in client.post("/sign-in/code", {"code": "12 x"}).text
    assert (client.post("/sign-in/code", {"code": (code := app())}).url, is_in(client)) == (
        "/journal",
        True,
    )
    sign_in(other := Client())
    assert (other.post("/sign-in/code", {"code": code}).status_code, is_in(other)) == (200, False)


def test_a_second_factor_is_turned_off_by_its_owner_or_another_manager(app, manager, floor):
    path = f"staff/{manager.person.pk}/second-factor"
    assert manager.request("DELETE", path).status_code == 403
    manager.post("me/second-factor/removal", {"current_password": "wrong"}, 400)
    manager.patch(f"staff/{floor.person.pk}", {"roles": ["manager"]})
    assert not floor.request("DELETE", path).json()["second_factor"]
    assert manager.get("journal")["results"][0]["body"]["second_factor"] is False


def test_a_sole_manager_gets_back_in_from_the_server(client, app, manager):
    lock_out(client)
    sign_in(client, credentials.reset_password(manager.person))
    assert is_in(client)


def test_a_page_in_use_stays_signed_in_and_an_idle_one_does_not(client, manager, clock):
    sign_in(client)
    for _ in range(3):
        clock.wait(hours=11)
        assert client.get("/seating").status_code == 200
    renewed = Session.objects.get().expire_date
    clock.wait(minutes=1)
    assert (is_in(client), Session.objects.get().expire_date) == (True, renewed)
    clock.wait(hours=12)
    assert client.get("/players?words=a").url == "/?next=/players%3Fwords%3Da"


def test_a_sign_in_counts_although_another_tab_has_signed_in(client, manager, floor):
    staff.change_person(floor.person, password=NEW)
    sign_in(client)
    assert client.get("/?next=/seating").url == "/seating"
    assert sign_in(client, NEW, "floor1", next="/seating").url == "/seating"
    assert client.get("/api/v1/me").json()["username"] == "floor1"
    stale = Client(enforce_csrf_checks=True)
    stale.cookies = client.cookies
    assert "out of date" in sign_in(stale).text
    assert sign_in(stale, NEW, "floor1", next="/seating").url == "/?next=/seating"


def test_a_browser_that_follows_a_download_link_gets_pages_and_never_json(client, manager):
    path = "/api/v1/report.pdf"
    assert client.get(path, headers=A_LINK).url == f"/?next={path}"
    from_a_page = A_LINK | {"Referer": "http://testserver/reports"}
    assert client.get(path, headers=from_a_page).url == "/?next=http%3A//testserver/reports"
    assert client.get(path).json()["code"] == "unauthenticated"
    sign_in(client)
    refused = client.get(f"{path}?day=soon", headers=A_LINK)
    assert (refused.status_code, "<p>Enter a valid date." in refused.text) == (400, True)
