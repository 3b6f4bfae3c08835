"""Says in a line what a table's own command did, or how a hand ended."""

from typing import Any

from dealing.findings import winners_and_pot
from dealing.game import COMPLETE, MISDEAL
from dealing.hand_runner import HandRunner
from dealing.phrases import Money, Phrase, all_of
from dealing.records.narration import who_won

_COMMANDS = {
    "sit": Phrase("Seat {seat} sits down"),
    "stand": Phrase("Seat {seat} leaves"),
    "sit_out": Phrase("Seat {seat} sits out"),
    "sit_in": Phrase("Seat {seat} sits in"),
    "hold": Phrase("Seat {seat} is held"),
    "add_chips": Phrase("Seat {seat} adds chips"),
    "set_stack": Phrase("Seat {seat} is recounted"),
    "settle": Phrase("Seat {seat} is settled"),
    "tip": Phrase("Tip from seat {seat}"),
    "promo_payout": Phrase("Promotional payout to seat {seat}"),
    "move_button": Phrase("Button to seat {seat}"),
    "fill": Phrase("Fill"),
    "credit": Phrase("Credit"),
    "time_charge": Phrase("Time charge"),
    "change_deck": Phrase("Deck change"),
    "waive": Phrase("Collection waived"),
    "reset_scores": Phrase("Scores reset"),
    "note": Phrase("Note"),
    "unapplied": Phrase("Entries kept as unapplied"),
}


def command_in_words(command: dict[str, Any], moved: int = 0) -> Phrase | None:
    """Describe a table's own command with its amount, which is `moved` if it names none itself."""
    if command["type"] == "take_back":
        return Phrase("Taken back: {what}", what=command_in_words(command["command"]))
    if not (words := name_of(command)):
        return None
    amount = command.get("amount", command.get("stack"))
    if command["type"] in ("time_charge", "settle"):
        amount = abs(moved) or None
    return words if amount is None else Phrase("{what}: {then}", what=words, then=Money(amount))


def name_of(command: dict[str, Any]) -> Phrase | None:
    """Describe a table's own command without its amount, or return None if it needs no line."""
    words = _COMMANDS.get(command["type"])
    return words and Phrase(words.template, seat=command.get("seat"))


def gives_a_stack_away(command: dict[str, Any]) -> bool:
    return command.get("command", command).get("stack") is not None


def hand_in_words(number: int, runner: HandRunner) -> Phrase:
    """Say how a hand ended, and who was paid."""
    result = runner.result_now()
    outcome = _outcome(runner, result)
    if result.get("reduced"):
        outcome = Phrase("{outcome} (modified drop)", outcome=outcome)
    return Phrase("Hand {number}: {outcome}", number=number, outcome=outcome)


def _outcome(runner: HandRunner, result: dict[str, Any]) -> object:
    if "undone" in result:
        return Phrase("undone")
    if result["phase"] != COMPLETE:
        what = Phrase("misdeal") if result["phase"] == MISDEAL else Phrase("void")
        return Phrase("{what}, and all money goes back", what=what)
    if "held" in result:
        return Phrase("{amount} held", amount=Money(result["held"]))
    winners, pot = winners_and_pot(result)
    if "summary" in result:
        return who_won(winners, pot) if winners else Phrase("recorded, with no winner named")
    if paid := runner.game.winnings(runner.state):
        return all_of(*(who_won([seat], amount) for seat, amount in sorted(paid.items())))
    return who_won(winners, pot) if winners else Phrase("scored")
