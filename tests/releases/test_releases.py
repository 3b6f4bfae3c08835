import json
from importlib import metadata

import pytest

from tests.releases.data_folders import RELEASES, DataFolder, needs_postgresql, scratch_database

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def assert_whole(place, release):
    found, kept = place.opened(), json.loads((release / "facts.json").read_text())
    # A later release may have more tables.
    found["rows"] = {table: found["rows"].get(table) for table in kept["rows"]}
    assert found == kept


def test_this_release_has_its_room():
    assert metadata.version("floorcall").split(".")[:2] == RELEASES[-1].name.split(".")


@each_release
def test_its_database_opens_whole(release, tmp_path):
    assert_whole(DataFolder(tmp_path / "data").unpack(release), release)


@each_release
def test_its_backup_restores_whole(release, tmp_path):
    place = DataFolder(tmp_path / "data")
    assert "The history is intact." in place.floorcall("restore", release / "backup.zip")
    assert_whole(place, release)


@needs_postgresql
@each_release
def test_its_backup_restores_whole_on_postgresql(release, tmp_path):
    with scratch_database() as url:
        place = DataFolder(tmp_path / "data", url)
        assert "The history is intact." in place.floorcall("restore", release / "backup.zip")
        assert_whole(place, release)
