import ast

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


@pytest.mark.parametrize("package", LAYERS[:-1])
def test_imports_go_one_way(package):
    above = LAYERS[LAYERS.index(package) + 1 :]
    assert [found for found in imports(package) if found[1].split(".")[0] in above] == []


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
    pure |= {"operator", "re", "typing", "msgspec", "dealing"}
    assert {module.split(".")[0] for _, module in imports("dealing")} <= pure


@pytest.mark.parametrize("game", GAMES)
def test_only_the_list_of_games_imports_a_game(game):
    importers = {
        path.relative_to(ROOT).as_posix()
        for package in LAYERS
        for path, module in imports(package)
        if game in module and game not in path.parts
    }
    assert importers == {"dealing/games.py"}


@pytest.mark.parametrize("game", GAMES)
def test_nothing_above_dealing_names_a_game_but_its_screen(game):
    naming = {
        path.relative_to(ROOT).as_posix()
        for package in LAYERS[1:]
        for path in (ROOT / package).rglob("*")
        if path.suffix in (".py", ".js", ".html", ".css") and game in path.name + path.read_text()
    }
    assert naming == {f"api/static/floorcall/games/{game}.{end}" for end in ("js", "css")}


def test_the_public_names():
    assert dealing.__all__ == ["Unreadable", "replay"]
