"""Simulate dealers and floorpersons, who know a table only from the responses of the API."""

import random
from datetime import UTC, datetime
from itertools import count

import httpx

from dealing.mexican_poker.ranking import DECK
from tests.dealing.legal_games import Cassino, KnightsTemplar
from tests.dealing.random_poker import ROUTINE
from tests.faults.network import Request

BUY_IN, SHORT = 6000, 1000


class Person:
    def __init__(self, name, seed, network, token):
        self.name, self.network, self.token = name, network, token
        self.rng, self._sent = random.Random(f"{seed} {name}"), count(1)

    def request(self, table, what, path, body, commands=()):
        """Make a request, and log it before it can reach a server."""
        key = f"{self.name}-{next(self._sent)}"
        self.network.log.write("sent", key=key, table=table, what=what, commands=commands)
        return Request(key, self.token, path, body)

    def send(self, request):
        return self.network.deliver(request, self.rng)


class Floorperson(Person):
    def answer(self, table, call):
        """Claim a call and rule on it. A floorperson who loses the claim tries to rule anyway."""
        self.send(self.request(table, "claim", f"/calls/{call}/claim", {}))
        path, stands = f"/calls/{call}/ruling", {"reason": f"Seen by {self.name}"}
        if self.rng.random() < 0.3:
            void = {"type": "void"}
            voiding = self.request(table, "ruling", path, stands | {"command": void}, [void])
            if self.send(voiding).is_success:
                return
        self.send(self.request(table, "ruling", path, stands))


class Dealer(Person):
    """A dealer who sends commands to the command route with a personal token."""

    game = "mexican_poker"
    rules = {"small_bet": 400, "big_bet": 800, "ante": 100, "collection": 100}
    seats = (3, 5)

    def open(self, manager):
        new = {"name": self.name, "game": self.game, "rules": self.rules}
        self.view = manager.post("/tables", json=new).raise_for_status().json()
        self.table, self.deck = self.view["id"], []
        self.network.log.write("opened", table=self.table)
        self.take_table(manager)
        seats = range(1, self.rng.randint(*self.seats) + 1)
        self.enter(*({"type": "sit", "seat": seat, "stack": BUY_IN} for seat in seats))
        return self

    def take_table(self, manager):
        self.enter({"type": "take_table"})

    def step(self):
        hand = self.view["hand"]
        if self.rng.random() < 0.03:
            self.buy(self.rng.choice(self.view["seats"]))
        elif hand and not hand["ended_at"]:
            self.play(hand)
        elif uncounted := [one for one in self.view["seats"] if one["stack"] is None]:
            self.enter(
                *({"type": "set_stack", "seat": one["seat"], "stack": BUY_IN} for one in uncounted)
            )
        elif short := [one for one in self.view["seats"] if one["stack"] < SHORT]:
            self.buy(short[0])
        elif self.rng.random() < 0.2:
            self.enter({"type": "next_hand"})
        else:
            self.deck = self.rng.sample([*map(str, DECK.cards)], len(DECK.cards))
            self.enter({"type": "start_hand"})

    def play(self, hand):
        if self.rng.random() < 0.005:
            self.enter({"type": "finish_as_summary"})
            return
        choices = [one for one in hand["allowed"] if one["type"] in ROUTINE]
        command = dict(*self.rng.choices(choices, [ROUTINE[one["type"]] for one in choices]))
        takes_a_card = "card" in command.pop("hints", {}).get("needs", ())
        if self.enter(command | ({"card": self.deck[-1]} if takes_a_card else {})) and takes_a_card:
            self.deck.pop()

    def buy(self, seat):
        """Add chips without `after`, so that only the idempotency key prevents a double buy."""
        buy = {"type": "add_chips", "seat": seat["seat"], "amount": self.rng.randint(10, 50) * 100}
        request = self.commands([buy])
        if self.rng.random() < 0.2:
            self.network.give_up_on(request, self.rng)
        else:
            self.update_view(self.send(request))

    def enter(self, *commands):
        """Send commands. Half omit `after`, because it would mask a repeat as `stale`."""
        seen = {"after": self.view["seq"]} if self.rng.random() < 0.5 else {}
        return self.update_view(self.send(self.commands(commands, **seen)))

    def update_view(self, answer):
        assert answer.status_code in (200, 409), answer.text
        self.view = self.view_in(answer)
        return answer.is_success

    def view_in(self, answer):
        return answer.json() if answer.is_success else answer.json()["table"]

    def commands(self, commands, **more):
        path, body = f"/tables/{self.table}/commands", {"commands": commands, **more}
        return self.request(self.table, "commands", path, body, commands)

    def call_the_floor(self):
        """Open a floor call and return its id."""
        call = self.request(
            self.table, "call", f"/tables/{self.table}/calls", {"reason": "dispute"}
        )
        return self.send(call).raise_for_status().json()["id"]


class TabletDealer(Dealer):
    """A dealer who is hired for one table and signs in at its enrolled tablet."""

    def play(self, hand):
        """Fetch `allowed`, which a tablet's view lacks, and play. In an outage, sell chips."""
        try:
            hand = self.manager.get(f"/hands/{hand['id']}").raise_for_status().json()
        except httpx.HTTPError:
            self.buy(self.rng.choice(self.view["seats"]))
            return
        if hand["ended_at"]:  # the floor has voided it
            self.view["hand"] = hand
        else:
            super().play(hand)

    def take_table(self, manager):
        self.badge, self.manager = str(7000 + self.table), manager
        who = {"badge": self.badge, "pin": "4821"}
        hired = {"username": self.name, "name": self.name, "roles": ["dealer"], **who}
        manager.post("/staff", json=hired).raise_for_status()
        code = manager.post("/enrolments", json={"table": self.table}).json()["code"]
        self.token = manager.post("/tablet/enrol", json={"code": code}).json()["token"]
        taking = [{"type": "take_table"}]
        self.update_view(
            self.send(self.request(self.table, "commands", "/tablet/sign-in", who, taking))
        )

    def view_in(self, answer):
        return (answer.json() if answer.is_success else answer.json()["tablet"])["table"]

    def commands(self, commands, **more):
        now = datetime.now(UTC).isoformat()
        body = {"commands": commands, "badge": self.badge, "device_at": now, **more}
        return self.request(self.table, "commands", "/tablet/taps", body, commands)

    def call_the_floor(self):
        body = {"action": "open", "badge": self.badge, "reason": "dispute"}
        call = self.request(self.table, "call", "/tablet/call", body)
        return self.send(call).raise_for_status().json()["call"]["id"]


class CassinoDealer(TabletDealer):
    """A dealer who enters a legal game that was generated in advance, a few moves at a time."""

    game, players = "cassino", Cassino
    rules = {"collection": 100}
    seats = (2, 4)
    scripted = None

    def play(self, hand):
        if self.scripted != hand["id"]:
            table = {"seats": [one["seat"] for one in self.view["seats"]], "button": hand["button"]}
            self.scripted = hand["id"]
            self.moves = self.players(self.rng.random(), **table).play_out()
        count = self.rng.randint(1, 8)
        if self.enter(*self.moves[:count]):
            del self.moves[:count]


class TemplarDealer(CassinoDealer):
    game, players = "knights_templar", KnightsTemplar
