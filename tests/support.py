"""Provide what many tests share: the case files, a short notation for commands, sample hands."""

import io
import json
import os
import sys
from pathlib import Path

from pypdf import PdfReader

from dealing.fields import serialize
from dealing.findings import Case, finding_from, standing
from dealing.hand_record import parse_record
from dealing.hand_runner import HandRunner

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
# Put this before a command to make the modes of files apply to it, as they do to any user but root.
WITHOUT_ROOTS_RIGHTS = (
    ("setpriv", "--bounding-set=-dac_override,-dac_read_search") if os.geteuid() == 0 else ()
)
FLOORCALL = str(Path(sys.executable).parent / "floorcall")


def cases(name):
    """Return the hand records of a file in tests/cases, each with the result that it expects."""
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text().splitlines()]


def accepted_commands(case):
    refused = {one["index"] for one in case["expect"]["refused"]}
    return [command for at, command in enumerate(case["commands"]) if at not in refused]


def expected_part(result, expect):
    """Return the part of `result` that a case's `expect` describes, in the same form."""
    refused = [{"index": r["index"], "code": r["code"]} for r in result.get("refused", ())]
    return {key: refused if key == "refused" else result.get(key) for key in expect}


POSITIONAL = {
    "bet": ("seat", "to"),
    "all_in": ("seat", "to"),
    "undo": ("count",),
    "indicated": ("seat", "action"),
    "correct_card": ("seat", "position", "card"),
    "out_of_sequence": ("street",),
    "stray_card": ("why", "card", "seat"),
    "burn_error": ("burned",),
    "deal_down": ("cards",),
    "deal_board": ("card",),
    "straddle": ("seat", "to"),
    "sit": ("seat", "stack"),
    "set_stack": ("seat", "stack"),
    "add_chips": ("seat", "amount"),
    "adjust_score": ("seat", "points"),
    "layout": ("cards",),
    "capture": ("seat", "card", "cards"),
    "build": ("seat", "card", "cards", "value"),
    "merge": ("seat", "cards"),
    "play": ("seat", "cards", "clan"),
}


def commands(script):
    """Parse a script such as `deal 1 Kd; bet 1 400 as_played; push paid={"1":200}`.

    Bare values go to the fields in POSITIONAL, or else to `seat` and `card`.
    """
    return [_command(*step.split()) for step in script.split(";") if step.strip()]


def _command(kind, *words):
    command, names = {"type": kind}, iter(POSITIONAL.get(kind, ("seat", "card")))
    for word in words:
        if "=" in word:
            name, value = word.split("=")
            command[name] = json.loads(value)
        elif word in ("as_played", "override", "action_behind", "unaware_of_raise"):
            command[word] = True
        elif (name := next(names)) == "cards":
            command[name] = word.split(",")
        else:
            is_json = word.lstrip("-").isdigit() or word == "null"
            command[name] = json.loads(word) if is_json else word
    return command


RULES = {"small_bet": 400, "big_bet": 800, "ante": 100}
# These scripts are for three seats with the button on seat 3. Seat 2 has the high card.
DEALT = "deal 1 ??; deal 2 ??; deal 3 ??; deal 1 7c; deal 2 Kd; deal 3 Qh;"
OPENED = DEALT + "bet 2 400; call 3; call 1;"
THIRD = OPENED + "deal 1 2c; deal 2 3c; deal 3 4c;"
FIFTH = THIRD + (
    "check 2; check 3; check 1; deal 1 5d; deal 2 5h; deal 3 6s;"
    "check 2; check 3; check 1; deal 1 Jd; deal 2 4d; deal 3 2h;"
)
SHOWDOWN = FIFTH + "check 2; check 3; check 1;"
WON = DEALT + "bet 2 400; fold 3; fold 1;"
# These are for two seats, of which seat 1 has $5. It is all-in on second street, and loses.
ALL_IN = (
    "deal 1 ??; deal 2 ??; deal 1 7c; deal 2 Kd; bet 2 400; call 1;"
    "deal 1 2c; deal 2 3c; deal 1 5d; deal 2 5h; deal 1 Jd; deal 2 4d;"
)
TABLED = (
    "deal 1 ??; deal 2 ??; deal 1 7c; deal 2 Kd; bet 2 400; call 1;"
    "player_exposed 1 As; player_exposed 2 Kh; deal 1 2c; deal 2 3c;"
)
SHOWN = "show 2 Kh; show 1 As;"


def record(script, stacks=(10_000, 10_000, 10_000), **rules):
    """Return the record of a Mexican Poker hand, with the button on the last seat."""
    return {
        "game": "mexican_poker",
        "rules": RULES | rules,
        "button": len(stacks),
        "seats": [{"seat": at + 1, "stack": stack} for at, stack in enumerate(stacks)],
        "commands": commands(script),
    }


BLINDS = {"small_blind": 100, "big_blind": 200}
REQUIRED_RULES = {
    "mexican_poker": RULES,
    "holdem": BLINDS,
    "omaha": BLINDS,
    "seven_card_stud": {"small_bet": 400, "bring_in": 100, "ante": 100},
    "other": {"title": "Hold'em"},
}


def rules_of(game, rules):
    """Return `rules`, with the defaults added for the rules that the game requires."""
    return REQUIRED_RULES.get(game, {}) | rules


def poker_record(game, script, stacks=(10_000, 10_000, 10_000), **rules):
    """Return the record of a hold'em, Omaha or stud hand, with the button on the last seat."""
    return record(script, stacks) | {"game": game, "rules": rules_of(game, rules)}


def scored_record(game, script, scores=(0, 0), **rules):
    """Return the record of a Cassino or Knights Templar hand in which seat 1 plays first."""
    seats = [{"seat": at + 1, "score": score} for at, score in enumerate(scores)]
    played = commands(script) if isinstance(script, str) else script
    return {"game": game, "rules": rules, "button": len(seats), "seats": seats, "commands": played}


def brief_result(result, expect):
    """Return the keys of `result` that `expect` has, with refusals and flags as their codes."""
    codes = {key: [one["code"] for one in result[key]] for key in ("refused", "flags")}
    return {key: (result | codes).get(key) for key in expect}


def pdf_text(pdf):
    pages = PdfReader(io.BytesIO(pdf)).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def audit_findings(record, **forged):
    """Return the findings of the game's checks on a record, leaving out its refused commands.

    The keys in `forged` replace those of the result, as if the engine had computed them wrongly.
    """
    play = HandRunner.from_record(typed := parse_record(record))
    refused = dict(play.refused)
    taken = [(at + 1, serialize(one)) for at, one in enumerate(typed.commands) if at not in refused]
    play.refused.clear()
    broken = play.broken(typed.commands, range(1, play.count + 1))
    setup = play.game.setup_for_audit(record | {"rules": serialize(typed.rules)})
    left = standing(setup, taken, play.game.examination.outlasts_retraction)
    examination = play.game.examination(Case(setup, taken, left, play.result() | forged, broken))
    findings = {code: getattr(examination, code)() for code in examination.checks}
    return findings | {"corrections": finding_from(examination.suspect_corrections(), "")}
