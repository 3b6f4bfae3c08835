"""Runs the declaration of five-card stud that docs/adding-a-game.md shows."""

import re

import pytest

from dealing import replay
from dealing.games import GAMES
from tests.support import ROOT, audit_findings, record

HAND = (
    "deal_down; deal 1 2d; deal 2 Kc; deal 3 9h; bring_in 1; bet 2 400; fold 3; call 1;"
    "deal 1 2h; deal 2 Qc; bet 1 400; call 2; deal 1 7s; deal 2 Jc; check 1; check 2;"
    "deal 1 8s; deal 2 Tc; check 1; bet 2 800; call 1; show 2 Ad; show 1 2s; push"
)


@pytest.fixture
def declaration():
    return re.search(r"```python\n(.*?)```", (ROOT / "docs/adding-a-game.md").read_text(), re.S)[1]


@pytest.fixture
def game(declaration, monkeypatch):
    exec(declaration, names := {})
    game = names["FiveCardStud"]()
    monkeypatch.setitem(GAMES, game.name, game)
    return game


def test_the_declaration_is_about_forty_lines(declaration):
    assert len(declaration.splitlines()) <= 45


def test_five_card_stud_is_refereed_and_audited(game):
    hand = record(HAND) | {"game": game.name}
    hand["rules"] = {"small_bet": 400, "bring_in": 100, "ante": 100}
    result = replay(hand)
    assert (result["refused"], result["hands"]) == ([], {"1": "three_of_a_kind", "2": "straight"})
    assert result["net"] == {"1": -1700, "2": 1800, "3": -100}
    assert {found.result for found in audit_findings(hand).values()} == {"pass", "not_applicable"}


def test_five_card_stud_has_a_rule_book_and_rulings(game):
    rules = {rule.id: rule.text for rule in game.rule_book}
    assert rules["dealing"].startswith("Each player gets one card down")
    assert {"misdeal", "out_of_turn", "stray_card"} <= set(game.topics)
