"""Run floorcall processes on data folders and on scratch PostgreSQL databases."""

import gzip
import json
import os
import sqlite3
import subprocess
import sys
import uuid
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.releases.make import KEY
from tests.support import FLOORCALL, ROOT

RELEASES = sorted(
    (file.parent for file in Path(__file__).parent.glob("*/facts.json")),
    key=lambda folder: [*map(int, folder.name.split("."))],
)
SERVER = os.environ.get("DATABASE_URL")
needs_postgresql = pytest.mark.skipif(not SERVER, reason="DATABASE_URL is not set")


class DataFolder:
    """A data folder, whose room is in SQLite or in the PostgreSQL database at `url`."""

    def __init__(self, data, url=""):
        self.data, self.url, self.database = data, url, data / "floorcall.sqlite3"
        unset = ("REDIS_URL", "FLOORCALL_SECRET_KEY")
        self.env = {name: value for name, value in os.environ.items() if name not in unset}
        self.env.update(
            FLOORCALL_DATA=str(data), DATABASE_URL=url, DJANGO_SETTINGS_MODULE="floor.settings"
        )

    def unpack(self, release):
        """Copy a release's database and key into this folder."""
        self.data.mkdir()
        self.database.write_bytes(gzip.decompress((release / "floorcall.sqlite3.gz").read_bytes()))
        (self.data / "secret-key").write_text(KEY)
        return self

    def floorcall(self, *arguments, status=0, **env):
        return self._run([FLOORCALL, *arguments], status, env)

    def python(self, *arguments, status=0):
        return self._run([sys.executable, *arguments], status, {})

    def open_and_use(self):
        """Run `tests.releases.opening`, and return the facts of the room before it was used."""
        return json.loads(self.python("-m", "tests.releases.opening"))

    def sql(self, statement, *values):
        if self.url:
            connection = psycopg.connect(self.url, autocommit=True)
        else:
            connection = sqlite3.connect(self.database, isolation_level=None)
        with closing(connection):
            cursor = connection.execute(statement, values)
            return cursor.fetchall() if cursor.description else None

    def files(self):
        return sorted(file.name for file in self.data.iterdir() if file.name != "serve.lock")

    def _run(self, command, status, env):
        done = subprocess.run(command, env=self.env | env, cwd=ROOT, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stderr if status == 2 else done.stdout


@contextmanager
def scratch_database():
    """Yield the URL of a new database on the server of DATABASE_URL, and drop it afterward."""
    name = f"backup_{uuid.uuid4().hex}"
    with psycopg.connect(SERVER, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(SERVER)._replace(path=f"/{name}").geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
