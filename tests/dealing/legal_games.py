"""Plays seeded games of Cassino and Knights Templar, by players who hold real cards."""

import random
from itertools import combinations

from dealing.games import GAMES
from dealing.hand_record import parse_record
from dealing.hand_runner import HandRunner
from tests.dealing.random_poker import parse_command


class Game:
    """Plays one game.

    `record` grows as `moves` is read. `seats` and `button` match a real table.
    """

    def __init__(self, seed, name, seats=None, button=None, **rules):
        self.rng = rng = random.Random(seed)
        seats = seats or sorted(rng.sample(range(1, 10), rng.choice(GAMES[name].players)))
        self.record = {"game": name, "rules": rules, "button": button or rng.choice(seats)}
        self.record |= {"seats": [{"seat": seat} for seat in seats], "commands": []}
        self.runner = HandRunner(parse_record(self.record))
        self.stock = [*map(str, self.runner.game.deck_for(self.runner.rules))]
        rng.shuffle(self.stock)
        self.hands = {seat: self.drawn(4) for seat in seats}

    def drawn(self, count):
        cards, self.stock = self.stock[:count], self.stock[count:]
        return cards

    def allows(self, command):
        return self.runner.allows(parse_command(self.runner, command))

    def moves(self):
        while not self.runner.has_ended:
            seat = self.runner.state.to_act
            command = self.move(seat) if seat else self.layout()
            self.runner.apply(parse_command(self.runner, command))
            self.record["commands"].append(command)
            yield command

    def play_out(self):
        return [*self.moves()]


class Cassino(Game):
    def __init__(self, seed, **table):
        super().__init__(seed, "cassino", **table)

    def layout(self):
        return {"type": "layout", "cards": self.drawn(4)}

    def move(self, seat):
        if not self.hands[seat]:
            self.hands[seat] = self.drawn(4)
        hand, table = self.hands[seat], self.runner.state.table
        # A builder keeps the card that was promised, and plays it at the first chance.
        due = {p.value for p in self.runner.state.promises if p.made_by.seat == seat}
        cards = [card for card in hand if number(card) in due] or hand
        own = [pile for pile in table if pile.owner == seat]
        piles = [[*map(str, pile.cards)] for pile in own or table]
        lots = [
            [c for pile in some for c in pile] for n in (1, 2) for some in combinations(piles, n)
        ]
        self.rng.shuffle(lots)
        tried = []
        for card in cards:
            others = {number(other) for other in hand if other != card} - {0}
            for lot in lots[:12] + piles:
                tried.append({"type": "capture", "card": card, "cards": lot})
                if not due:
                    tried += [
                        {"type": "build", "card": card, "cards": lot, "value": v}
                        for v in sorted(others)
                    ]
        self.rng.shuffle(tried)
        tried.append({"type": "trail", "card": cards[0]})
        command = next(filter(self.allows, ({**one, "seat": seat} for one in tried)))
        hand.remove(command["card"])
        return command


def number(card):
    return "A23456789T".find(card[0]) + 1


class KnightsTemplar(Game):
    def __init__(self, seed, **table):
        super().__init__(seed, "knights_templar", **table)

    def layout(self):
        self.pile = self.drawn(1)
        return {"type": "layout", "cards": [*self.pile]}

    def move(self, seat):
        hand = self.hands[seat]
        for card in hand:
            run = [other for other in hand if card == f"10{other[-1]}" != other]
            command = {"type": "play", "seat": seat, "cards": [card, *run]}
            if command["cards"][-1][:-1] == "7" and len(run) + 1 < len(hand):
                command["clan"] = self.rng.choice("oceb")
            if self.allows(command):
                self.hands[seat] = [other for other in hand if other not in command["cards"]]
                self.pile += command["cards"]
                return command
        if len(self.stock) < (count := self.runner.state.owed or 1):
            *back, top = self.pile
            self.stock, self.pile = self.stock + self.rng.sample(back, len(back)), [top]
        hand += self.drawn(count)
        return {"type": "draw", "seat": seat}
