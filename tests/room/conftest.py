import itertools
import json
from functools import cache

import pytest
from django.test import Client

from floor import staff, tokens
from tests.support import RULES, commands

_keys = itertools.count()
_client = cache(Client)  # making one loads all the middleware, and a token leaves no cookie in it


class Caller:
    """A member of staff with a token."""

    def __init__(self, username, *roles):
        self.person = staff.add_person(username=username, name=f"Test {username}", roles=roles)
        self.token = tokens.issue(self.person)

    def request(self, method, path, body=None, key=None, **headers):
        headers = {"Authorization": f"Bearer {self.token}", **headers}
        if key is not None:
            headers["Idempotency-Key"] = key
        if not isinstance(body, bytes):
            body = b"" if body is None else json.dumps(body)
        path = path if path.startswith("http") else f"/api/v1/{path}"
        return _client().generic(method, path, body, "application/json", headers=headers)

    def get(self, path):
        response = self.request("GET", path)
        assert response.status_code == 200, response.content
        return response.json() if response["Content-Type"] == "application/json" else response

    def send(self, table, body, key=None):
        """One command, as a dictionary or in the words of `commands`."""
        if isinstance(body, str):
            (body,) = commands(body)
        return self.request("POST", f"tables/{table}/commands", body, key or f"key-{next(_keys)}")

    def play(self, table, script):
        response = self.send(table, {"commands": commands(script)})
        assert response.status_code == 200, response.content
        return response.json()

    def refused(self, table, body):
        response = self.send(table, body)
        assert response["Content-Type"] == "application/problem+json", response.content
        return response.status_code, response.json()["code"]

    def open_table(self, name="Table 1", recording="full", **rules):
        body = {"name": name, "game": "mexican_poker", "recording": recording}
        response = self.request("POST", "tables", body | {"rules": RULES | rules})
        assert response.status_code == 201, response.content
        return response.json()["id"]


@pytest.fixture
def dealer(db):
    return Caller("dealer1", "dealer")


@pytest.fixture
def relief(db):
    return Caller("dealer2", "dealer")


@pytest.fixture
def floor(db):
    return Caller("floor1", "floor")


@pytest.fixture
def auditor(db):
    return Caller("auditor1", "auditor")


@pytest.fixture
def manager(db):
    return Caller("manager1", "manager")


@pytest.fixture
def table(dealer, floor):
    """Three seats of $100, with a $1 ante and a $1 collection."""
    table = floor.open_table(collection=100)
    dealer.play(table, "take_table; sit 1 10000; sit 2 10000; sit 3 10000")
    return table
