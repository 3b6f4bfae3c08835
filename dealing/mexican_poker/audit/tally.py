"""Counts each seat's cards and chips a second time, from the stored commands."""

from collections import Counter, defaultdict

from dealing.findings import Case, Fault, Json
from dealing.mexican_poker.audit.hand_values import height

ACTIONS = ("check", "call", "bet", "all_in", "fold")


class Player:
    """Holds one seat's chips and cards, as the audit counts them."""

    def __init__(self, entrant: Json, rules: Json) -> None:
        self.seat: int = entrant["seat"]
        self.stack: int | None = entrant.get("stack")
        self.ante: int = rules["ante"]
        own = entrant.get("collection")
        self.fee: int = (rules["collection"] if own is None else own) + entrant.get("promo", 0)
        if self.stack is not None:
            self.ante = min(self.ante, self.stack - self.fee)
            self.stack -= self.fee + self.ante
        self.bets: Counter[int] = Counter()
        self.all_in = self.stack == 0
        self.declared = False
        self.out_at = 0
        """This is the entry at which the seat's hand died, or 0 while it is live."""
        self.cards: dict[int, str] = {}
        """The cards are keyed by street, so the first card is 1."""
        self.due_down: set[int] = set()
        self.down: int | None = None

    @property
    def paid(self) -> int:
        return self.ante + self.bets.total()

    @property
    def dealt(self) -> int:
        """Return how many cards the seat was dealt, leaving out any found for it after it died."""
        return next(count for count in range(6) if count + 1 not in self.cards)

    def set_bet(self, street: int, total: int) -> None:
        """Make the seat's total for this street `total`, and adjust its stack."""
        if self.stack is not None:
            self.stack -= total - self.bets[street]
        self.bets[street] = total


class Tally:
    """Follows a hand's standing commands, and collects the faults that it finds in them."""

    def __init__(self, case: Case) -> None:
        self.rules = case.setup["rules"]
        self.players = {one["seat"]: Player(one, self.rules) for one in case.in_button_order}
        self.street = 2
        self.opened_at: int | None = None
        self.without_betting: set[int] = set()
        self.faults: dict[str, list[Fault]] = defaultdict(list)
        """The faults are keyed by the check that they belong to."""
        for entry, command in case.standing:
            self._count(entry, command)

    @property
    def live(self) -> list[Player]:
        return [player for player in self.players.values() if not player.out_at]

    def _count(self, entry: int, command: Json) -> None:
        kind = command["type"]
        if kind == "out_of_sequence":
            self._out_of_sequence(entry, command)
        if (player := self.players.get(command.get("seat"))) is None:
            return
        if kind in ACTIONS:
            self._act(entry, player, command)
        match kind:
            case "deal":
                self._deal(entry, player, command["card"])
            case "turn_up" | "show" | "dealer_exposed" | "player_exposed" if player.down:
                if command["card"] != "??":
                    player.cards[player.down] = command["card"]
                if kind != "player_exposed":
                    player.down = None
            case "correct_card":
                player.cards[command["position"]] = command["card"]
            case "fold" | "mucked" | "foul":
                player.out_at = entry
            case "retrieve":
                player.out_at = 0
                player.cards = {at: c for at, c in player.cards.items() if at <= player.dealt}
            case "declare_all_in":
                player.all_in = player.declared = True
            case "set_stack":
                player.stack = command["stack"]
                if player.stack is not None:
                    player.all_in = not player.stack or (player.all_in and self._missed(player))

    def _deal(self, entry: int, player: Player, card: str) -> None:
        due = min(self.live, key=lambda one: one.dealt)
        if due is not player and not self.faults["deal"]:
            self._fault("deal", entry, f"Seat {player.seat} got the card due to seat {due.seat}.")
        self._place(player, player.dealt + 1, card)
        self.street = max(self.street, player.dealt)
        if card == "??" and player.down != player.dealt:
            self._fault("deal", entry, f"Seat {player.seat}'s card was due up, and lies down.")

    def _place(self, player: Player, street: int, card: str) -> None:
        is_due_down = player.down is None if player.cards else self.rules["first_card"] == "down"
        if is_due_down:
            player.down = street
            player.due_down.add(street)
        player.cards[street] = card

    def _act(self, entry: int, player: Player, command: Json) -> None:
        kind, street = command["type"], self.street
        if self.opened_at is None:
            self.opened_at = entry
            self._check_opener(entry, player)
        if kind in ("check", "fold"):
            return
        if street in self.without_betting:
            self._fault("irregularities", entry, "A street dealt out of sequence was bet on.")
        most = None if player.stack is None else player.stack + player.bets[street]
        total = command.get("to") or most or 0
        if kind == "call":
            highest = max(one.bets[street] for one in self.players.values())
            total = highest if most is None else min(highest, most)
        if most is not None and total > most:
            self._fault("betting", entry, f"Seat {player.seat} bet more than it had.")
        player.set_bet(street, total)
        player.all_in = kind == "all_in" or player.stack == 0

    def _check_opener(self, entry: int, player: Player) -> None:
        def best_up(one: Player) -> int:
            up = [card for at, card in one.cards.items() if at != one.down and card != "??"]
            return max(map(height, up), default=-1)

        high = max(self.live, key=best_up)
        was_dealt = self.street == 2 and all(one.dealt == 2 for one in self.live)
        if was_dealt and high is not player and not high.all_in:
            sentence = f"Seat {player.seat} acted first, and seat {high.seat} had the high card."
            self._fault("opening", entry, sentence)

    def _out_of_sequence(self, entry: int, command: Json) -> None:
        street = command["street"]
        for player in self.live:
            if player.seat in (command.get("missed") or ()):
                player.out_at = entry
        if street == 2:
            return
        for seat, card in command["cards"].items():
            player = self.players[int(seat)]
            if player.dealt == street - 1:
                self._place(player, street, card)
            player.cards[street] = card
            if player.down == street:
                player.down = None
        self.street = max(self.street, street)
        self.without_betting.add(street)
        refunded = [player for player in self.players.values() if player.bets[street]]
        for player in refunded:
            player.set_bet(street, 0)
        for player in refunded:
            stays_all_in = player.declared if street == self.street else self._missed(player)
            player.all_in = player.all_in and stays_all_in

    def _missed(self, player: Player) -> bool:
        """Return whether an all-in seat missed some betting, so that chips cannot revive it."""
        before = {one: one.paid - one.bets[self.street] for one in self.players.values()}
        return player.declared or before[player] < max(before.values())

    def _fault(self, check: str, entry: int, sentence: str) -> None:
        self.faults[check].append(Fault(entry, sentence))
