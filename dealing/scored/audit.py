"""Holds what the scored games' audits share. It reads plain JSON and imports no engine."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from dealing.findings import Case, Entered, Fault, Finding, Json, finding_from, in_button_order
from dealing.phrases import Phrase, seats_named


class SecondCount:
    """Recounts a round. A subclass tracks each command in `follow`, and notes faults by check."""

    checks: ClassVar[Sequence[str]]
    check_of: ClassVar[Mapping[str, str]]
    """This maps a refusal's or a flag's code to its check. Other codes belong to `moves`."""
    plays: ClassVar[tuple[str, ...]]
    """These are the types of the commands that are players' moves."""

    def __init__(self, case: Case) -> None:
        self.case, self.result, self.rules = case, case.result, case.setup["rules"]
        self.order = [entrant["seat"] for entrant in in_button_order(case.setup)]
        self.live = [*self.order]
        self.scores = Counter({one["seat"]: one.get("score", 0) for one in case.setup["seats"]})
        self.found = defaultdict[str, list[Fault]](list)
        self.ending = max(case.entries(*self.plays, "layout", *_EXITS, *_ENDINGS), default=0)
        self._followed = False

    def follow(self, entry: int, command: Json) -> None:
        raise NotImplementedError

    def follow_exit(self, seat: int) -> None:
        """Track that this seat has just left `live`."""
        raise NotImplementedError

    @staticmethod
    def outlasts_retraction(setup: Json, earlier: Entered, command: Json) -> bool:
        """Return whether an adjustment still leaves a score of zero or more."""
        changes = [one for _, one in earlier if one["type"] == "adjust_score"] + [command]
        score = sum(one.get("score", 0) for one in setup["seats"] if one["seat"] == command["seat"])
        return bool(score + sum(c["points"] for c in changes if c["seat"] == command["seat"]) >= 0)

    def suspect_corrections(self) -> Iterator[Fault]:
        """Yield nothing: no card is hidden, and a changed winner shows in the recorded results."""
        yield from ()

    def turns(self) -> Finding:
        return self.judge("turns", Phrase("Every move was in turn."), *self.plays)

    def irregularities(self) -> Finding:
        entries = self.case.entries("misdeal", "void", "adjust_score", *_EXITS)
        if not (entries or any(self.faults("irregularities"))):
            return Finding("not_applicable", Phrase("None was recorded."))
        sentence = Phrase("Each had the rule's remedy. Recorded: {count}.", count=len(entries))
        return finding_from(self.faults("irregularities"), sentence, entries)

    def fault(self, check: str, entry: int, sentence: Phrase) -> None:
        self.found[check].append(Fault(entry, sentence))

    def judge(self, check: str, passed: Phrase, *types: str) -> Finding:
        """Return a check's finding. A pass cites the entries that have one of these types."""
        finding = finding_from(self.faults(check), passed, self.case.entries(*types))
        if check == "deck" and finding.result == "pass" and self.case.entries("void"):
            return Finding(
                "not_verifiable", Phrase("The floor voided it: examine the deck."), [self.ending]
            )
        return finding

    def faults(self, check: str) -> Iterator[Fault]:
        self.count()
        checks = {**_CHECK_OF, **self.check_of}
        yield from (one.fault for one in self.case.broken if checks.get(one.code, "moves") == check)
        yield from self.found[check]

    def count(self) -> None:
        """Follow the commands once. The first check calls this, so a crash fails that check."""
        if self._followed:
            return
        for entry, command in self.case.standing:
            if command["type"] in _EXITS:
                if command["seat"] in self.live:
                    self.live.remove(command["seat"])
                    self.follow_exit(command["seat"])
            elif command["type"] != "adjust_score":
                self.follow(entry, command)
            elif entry < self.ending:
                self.scores[command["seat"]] += command["points"]
        self._followed = True

    def differs(self, key: str, counted: Mapping[int, int] | int | None) -> Iterator[Fault]:
        """Yield a fault wherever the result's value for `key` is not the one counted."""
        recorded = self.result[key]
        if isinstance(counted, Mapping):
            for seat in self.order:
                if (was := recorded[str(seat)]) != (due := max(0, counted.get(seat, 0))):
                    sentence = Phrase(
                        "Under {what}, seat {seat} is recorded with {was} and counted at {due}.",
                        what=_COUNTED[key],
                        seat=seat,
                        was=was,
                        due=due,
                    )
                    yield Fault(self.ending, sentence)
        elif recorded != counted:
            one, other = (
                seats_named(seat) if seat else Phrase("nobody") for seat in (recorded, counted)
            )
            yield Fault(
                self.ending,
                Phrase(
                    "The winner is recorded as {one}, and is {other} by the count.",
                    one=one,
                    other=other,
                ),
            )

    @property
    def was_played_out(self) -> bool:
        return self.result["phase"] == "complete" and "summary" not in self.result


_EXITS = ("foul", "abandoned")
_ENDINGS = ("void", "misdeal", "finish_as_summary", "next_hand", "cancel_start")
_COUNTED = {
    "points": Phrase("points"),
    "scores": Phrase("scores"),
    "counts": Phrase("cards in hand"),
}
_CHECK_OF = {
    "not_in_deck": "deck",
    "duplicate_card": "deck",
    "not_your_turn": "turns",
    "wrong_phase": "turns",
    "too_late": "irregularities",
}
