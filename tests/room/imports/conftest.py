"""Fixtures that upload a file as a manager."""

import pytest

from tests.room.imports.support import as_bytes, snapshot


@pytest.fixture
def upload(manager):
    return lambda file, to="staff": manager.post(f"imports/{to}", as_bytes(file))


@pytest.fixture
def refused(manager):
    """Return a function that uploads a bad file and returns the error message.

    It also checks that nothing changed, and that a preview gives the same error.
    """

    def run(file, to="staff"):
        before = snapshot()
        problem = manager.post(f"imports/{to}", as_bytes(file), 400)
        assert problem == manager.post(f"imports/{to}?preview=true", as_bytes(file), 400)
        assert (problem["code"], problem["field"], snapshot()) == ("invalid", "file", before)
        return problem["detail"]

    return run
