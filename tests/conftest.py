import pytest

from dealing.words import Money
from tests.serving import Server


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("demo"), "--demo")
    yield server
    server.stop()


@pytest.fixture(autouse=True)
def in_dollars(monkeypatch):
    """A room sets its process's currency, and each test has a room of its own."""
    monkeypatch.setattr(Money, "symbol", "$")
