import pytest

from dealing.words import Money
from tests.serving import Server


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also the long tests, as CI does")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("slow"):
        config.hook.pytest_deselected(items=[one for one in items if "slow" in one.keywords])
        items[:] = [one for one in items if "slow" not in one.keywords]


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("demo"), "--demo")
    yield server
    server.stop()


@pytest.fixture(autouse=True)
def a_new_process(monkeypatch):
    """A process remembers these of its one room, and each test has a room of its own."""
    monkeypatch.setattr("floor.staff.known_usernames", {})
    monkeypatch.setattr("tables.remembering._played", {})
    monkeypatch.setattr(Money, "symbol", "$")
