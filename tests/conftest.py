import pytest

from tests.serving import Server


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("demo"), "--demo")
    yield server
    server.stop()
