"""Narrates a hand in words, command by command."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from dealing.commands import (
    Adjust,
    CancelStart,
    Command,
    FinishAsSummary,
    NextHand,
    Retract,
    SetStack,
    Undo,
    Void,
)
from dealing.game import AnyGame, State
from dealing.hand_record import Record
from dealing.hand_runner import HandRunner
from dealing.money import adjustments
from dealing.money.fees import game_in_words
from dealing.phrases import Capitalized, Gain, Money, Phrase, all_of, seats_named
from dealing.records.command_names import command_name
from dealing.refusals import Refusal

Secrets = Literal["kept", "while running", "shown"]


class Line(NamedTuple):
    """A line narrates one command of a record."""

    command: Command
    """The command has no secret cards in it, unless they were asked for."""
    words: Phrase
    refusal: Refusal | None
    taken_back_by: int | None
    """This is the index of the later command that took this one back."""
    corrected_by: int | None
    """This is the index of the later command that corrected this one."""
    flags: list[Refusal]
    after: State

    @property
    def taken_back(self) -> bool:
        return self.taken_back_by is not None


def narrate_commands(record: Record, *, secrets: Secrets = "while running") -> list[Line]:
    """Return one line for each of the record's commands.

    `secrets` says when hidden cards are left out: always (`kept`), `while running`, or never
    (`shown`).
    """
    runner = HandRunner(record)
    moments = []
    taken_back: dict[int, int] = {}
    for index, command in enumerate(record.commands):
        before = runner.state
        taken_back |= dict.fromkeys(runner.would_take_back(command), index)
        refusal = runner.try_apply(command)
        moments.append((before, command, runner.state, refusal))
    standing = {step.index for step in runner.standing()}
    flags, corrected = runner.flags(), _corrections(runner)
    lines = []
    for index, (before, command, after, refusal) in enumerate(moments):
        undone = index not in standing and not isinstance(command, Undo | Retract)
        if secrets == "kept" or (secrets == "while running" and not runner.has_ended):
            command = runner.game.conceal(before, command, runner.state, undone=undone)
        if refusal:
            words = Phrase(
                "Refused, {what}: {why}", what=command_name(command.type), why=refusal.sentence
            )
        else:
            words = narrate_command(runner.game, before, command, after)
        own_flags = [flag for flagged, flag in flags if flagged == index]
        lines.append(
            Line(
                command,
                words,
                refusal,
                taken_back.get(index),
                corrected.get(index),
                own_flags,
                after,
            )
        )
    return lines


def _corrections(runner: HandRunner) -> dict[int, int]:
    """Map the index of each command that was corrected to the index of its correction."""
    steps = list(runner.standing())
    found = {}
    for at, correction in enumerate(steps):
        for step in steps[at + 1 :] if correction.command.is_correction else ():
            if step.before and runner.game.corrects_step(
                correction.command, step.before.state, step.state
            ):
                found[step.index] = correction.index
                break
    return found


def narrate_hand(record: Record) -> Iterator[Phrase]:
    """Yield the sentences of a whole hand, from its table's rules to its result."""
    runner = HandRunner.from_record(record)
    yield Phrase(
        "{game}. Dealt to {seats}, with the button on {button}.",
        game=game_in_words(runner.game, record.rules, None),
        seats=seats_named(*sorted(entrant.seat for entrant in record.seats)),
        button=record.button,
    )
    yield from runner.game.narrate_start(HandRunner(record).state)
    for line in narrate_commands(record, secrets="shown"):
        yield Phrase("{words} (Taken back.)", words=line.words) if line.taken_back else line.words
        yield from (Phrase("Flagged: {why}", why=flag.sentence) for flag in line.flags)
    if not runner.has_ended:
        yield Phrase("Still running. {next}.", next=runner.game.view(runner.state)["prompt"])
        return
    result = runner.result()
    if standings := runner.standings:
        scores = [
            Phrase("{count} for seat {seat}", seat=seat, count=score)
            for seat, score in standings.scores.items()
        ]
        ending = runner.game.view(runner.state)["prompt"]
        yield Phrase("{ending}. Scores: {scores}.", ending=ending, scores=all_of(*scores))
        if not (result["house"] or "adjusted" in result):
            return
    gains = [Phrase("seat {seat} {net}", seat=s, net=Gain(n)) for s, n in result["net"].items()]
    gains.append(Phrase("the house {net}", net=Gain(result["house"])))
    if "promo" in result:
        gains.append(Phrase("the promotional drop {net}", net=Gain(result["promo"])))
    if "held" in result:
        gains.append(Phrase("{amount} held", amount=Money(result["held"])))
    yield Phrase("Result: {gains}.", gains=all_of(*gains))
    if unseen := result.get("picked_up", {}).get("unseen"):
        yield Phrase(
            "These amounts leave out {amount} that was bet before the log began.",
            amount=Money(unseen),
        )


def narrate_command(game: AnyGame, before: State, command: Command, after: State) -> Phrase:
    """Return a sentence that says what the command did."""
    match command:
        case Undo(count=1):
            return Phrase("The latest command is taken back.")
        case Undo(count=count):
            return Phrase("The latest {count} commands are taken back.", count=count)
        case Retract():
            return Phrase("The end of the hand is retracted.")
        case CancelStart():
            return Phrase("The hand was started by mistake, and all money goes back.")
        case Adjust(amounts=amounts):
            return Phrase("Adjusted: {amounts}.", amounts=adjustments.in_words(amounts))
        case Void():
            return Phrase("The hand is void, and all money goes back.")
        case SetStack(seat=seat, stack=None):
            return Phrase("Seat {seat}'s chips are no longer counted.", seat=seat)
        case SetStack(seat=seat, stack=int(stack)):
            return Phrase("Seat {seat} is recounted at {stack}.", seat=seat, stack=Money(stack))
        case NextHand() | FinishAsSummary():
            return _summary(command)
    return game.narrate(before, command, after)


def who_won(winners: Sequence[int], pot: int | None) -> Phrase:
    """Return who won a summary hand, as part of a sentence."""
    seats, amount = seats_named(*winners), Phrase("the pot") if pot is None else Money(pot)
    if len(winners) > 1:
        return Phrase("{seats} split {amount}", seats=seats, amount=amount)
    if pot is None:
        return Phrase("{seats} wins", seats=seats)
    return Phrase("{seats} wins {amount}", seats=seats, amount=amount)


def _summary(command: NextHand | FinishAsSummary) -> Phrase:
    words = Phrase("The hand is finished as a summary.")
    if isinstance(command, NextHand):
        words = Phrase("The hand is recorded as a summary.")
    if not command.winners:
        return words
    won = Capitalized(who_won(command.winners, command.pot))
    return Phrase("{words} {next}.", words=words, next=won)
