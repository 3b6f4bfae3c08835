"""The rules of the architecture that import-linter, set up in pyproject.toml, cannot express."""

import ast
import re

import pytest

import dealing
from dealing.games import GAMES
from tests.support import ROOT

LAYERS = ["dealing", "tables", "floor", "api"]


def imports(package):
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield path, node.module


def test_dealing_has_no_django_clock_chance_or_io():
    pure = {
        "abc",
        "bisect",
        "codecs",
        "collections",
        "contextlib",
        "contextvars",
        "copy",
        "enum",
        "functools",
        "itertools",
        "json",
    }
    pure |= {"operator", "re", "typing", "chardet", "msgspec", "dealing"}
    pure |= {"decimal", "tomllib"}
    assert {module.split(".")[0] for _, module in imports("dealing")} <= pure


@pytest.mark.parametrize("game", GAMES)
def test_nothing_above_dealing_names_a_game_but_its_screen(game):
    # The name of the game `other` is also a word, so only its uses as a game can be told apart.
    spelled = r"""(game\w*|GAMES)\W{1,6}["']other["']""" if game == "other" else game
    naming = {
        path.relative_to(ROOT).as_posix()
        for package in LAYERS[1:]
        for path in (ROOT / package).rglob("*")
        if path.suffix in (".py", ".js", ".html", ".css")
        and path.parent.name != "demo"  # the demo chooses its games, as a manager would
        and (game == path.stem or re.search(spelled, path.read_text()))
    }
    own_felt = () if GAMES[game].felt else ("js", "css")
    assert naming == {f"api/static/floorcall/games/{game}.{end}" for end in own_felt}


@pytest.mark.parametrize("package", LAYERS)
def test_a_package_has_at_most_a_dozen_loose_files(package):
    assert len([*(ROOT / package).glob("*.py")]) <= 12


def test_the_public_names():
    assert dealing.__all__ == ["Unreadable", "replay"]


def test_a_browser_never_sends_an_api_form_by_itself():
    tags = [
        tag
        for path in (ROOT / "api/templates").rglob("*.html")
        for tag in re.findall(r"<form [^>]*data-api=[^>]*>", path.read_text())
    ]
    assert tags
    assert [tag for tag in tags if 'method="dialog"' not in tag] == []
