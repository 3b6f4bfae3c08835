"""The data that a hand's audit checks examine, read from the table's history."""

from functools import cached_property

from dealing.findings import Case, Examination, standing
from dealing.hand_record import Record
from dealing.hand_runner import HandRunner
from tables.entries import CARD_TRIED, COMMAND, EntryContent, parse_entry
from tables.models import Entry, Hand
from tables.refused_plays import was_played_on
from tables.state.hand_log import HandLog


class Evidence:
    """One hand's entries and what follows from them. Each part is loaded when first needed."""

    def __init__(self, hand: Hand) -> None:
        self.hand = hand

    @cached_property
    def _previous_hand(self) -> Hand | None:
        earlier = Hand.objects.dealt().filter(table=self.hand.table_id, number__lt=self.hand.number)
        return earlier.order_by("-number").first()

    @property
    def previous_ending(self) -> int:
        """Return the number of the entry that ended the previous hand, or 0 if there is none.

        A hand's audit covers every entry after that one, so no entry between hands goes unaudited.
        """
        if self._previous_hand is None:
            return 0
        # The previous hand ends again later if the table returns to it from one that was undone.
        return min(self._previous_hand.ending_entry, self.hand.first_entry - 1)

    @property
    def last_covered(self) -> int:
        """Return the number of the entry that ended this hand, or its first if it is running."""
        return max(self.hand.ending_entry, self.hand.first_entry)

    @cached_property
    def history(self) -> list[EntryContent]:
        """Return the entries from the previous hand's start to this hand's end.

        Any later entries about this hand, such as rulings, follow them.
        """
        hand = self.hand
        first = self._previous_hand.first_entry if self._previous_hand else 1
        entries = Entry.objects.order_by("number").values_list("text", flat=True)
        contiguous = entries.filter(table=hand.table_id, number__range=(first, self.last_covered))
        since = entries.filter(hand=hand, number__gt=self.last_covered, number__lte=hand.last_entry)
        later = since if hand.last_entry > self.last_covered else ()
        return [parse_entry(text) for text in (*contiguous, *later)]

    @cached_property
    def own_entries(self) -> list[EntryContent]:
        """Return the entries that belong to this hand."""
        return [content for content in self.history if content.hand == self.hand.pk]

    @cached_property
    def log(self) -> HandLog:
        return HandLog.from_entries(self.own_entries)

    @cached_property
    def previous_log(self) -> HandLog | None:
        if self._previous_hand is None:
            return None
        return HandLog.from_entries(
            content for content in self.history if content.hand == self._previous_hand.pk
        )

    def commands_before(self, *types: str) -> list[EntryContent]:
        """Return the commands of these types from the previous hand's start to this hand's."""
        earlier = (content for content in self.history if content.number < self.log.first_entry)
        return [
            content
            for content in earlier
            if content.kind == COMMAND and content.body["type"] in types
        ]

    @cached_property
    def record(self) -> Record:
        return self.log.record()

    @cached_property
    def replayed(self) -> HandRunner:
        """Return the hand as the rules engine replays it from its recorded commands."""
        return HandRunner.from_record(self.record)

    @cached_property
    def case(self) -> Case:
        """Return the hand in the form that the game's own checks take."""
        log = self.log
        broken = self.replayed.broken(self.record.commands, log.entries)
        entered = list(zip(log.entries, log.commands, strict=True))
        game = self.replayed.game
        setup = game.setup_for_audit(log.setup)
        left = standing(setup, entered, game.examination.outlasts_retraction)
        # The floor enters every command of a hand from video, and none of them moves money.
        rulings = (
            log.entries if "reconstructs" in log.setup else [log.entries[at] for at in log.rulings]
        )
        bought = {log.entries[at]: chips for at, chips in log.counted_in.items()}
        tried = [content.number for content in self.own_entries if content.kind == CARD_TRIED]
        return Case(setup, entered, left, log.outcome() or {}, broken, rulings, bought, tried)

    @cached_property
    def played_on(self) -> list[int]:
        """Return the entries that note a refused play, after which the table played on."""
        return [content.number for content in self.own_entries if was_played_on(content.body)]

    @cached_property
    def examination(self) -> Examination:
        """Return the game's own checks of the play, applied to this hand."""
        return self.replayed.game.examination(self.case)

    @cached_property
    def corrections(self) -> list[int]:
        """Return the numbers of the entries that correct or undo another entry."""
        numbered = zip(self.log.entries, self.record.commands, strict=True)
        return [entry for entry, command in numbered if command.is_correction]
