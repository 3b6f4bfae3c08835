"""Implements the `Game` interface for any poker variant."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar, TypeVar

import msgspec

from dealing.cards import Card
from dealing.commands import Command
from dealing.fields import PositiveCents, Unreadable, parse
from dealing.game import Entrant, Game, PotFee
from dealing.phrases import Phrase
from dealing.poker import rule_book
from dealing.poker.audit.checks import Examination
from dealing.poker.engine import showdowns
from dealing.poker.engine.cards import corrects_step, without_hidden_cards
from dealing.poker.engine.dispatch import apply, commands_of
from dealing.poker.engine.down_cards import expand
from dealing.poker.engine.forced_bets import new_hand
from dealing.poker.engine.hand import Hand
from dealing.poker.engine.offers import offers
from dealing.poker.engine.prompt import prompt
from dealing.poker.engine.results import result, staked, winnings
from dealing.poker.hand_names import KIND_WORDS
from dealing.poker.rules import PokerRules
from dealing.poker.ui.exhibits import exhibits
from dealing.poker.ui.irregular_taps import unlogged_taps
from dealing.poker.ui.narration import narrate, narrate_forced_bets
from dealing.poker.ui.preview import preview
from dealing.poker.ui.ruling_kinds import RULE_KINDS, ruling_kind
from dealing.poker.ui.rulings import rulings, rulings_on_latest, situation
from dealing.poker.ui.screen import offline_taps, screen
from dealing.poker.ui.view import conceal, view
from dealing.poker.variant import Variant
from dealing.refusals import Chapter, Rule
from dealing.ui.ruling_options import Kind, Option, Topic
from dealing.ui.showdowns import Layout, Reading, Showdown, ShownHand
from dealing.ui.taps import Tap

RulesT = TypeVar("RulesT", bound=PokerRules)
RulingT = TypeVar("RulingT", Kind, Option)


class _Chip(msgspec.Struct):
    chip: PositiveCents = 100


class PokerGame(Game[RulesT, Hand]):
    """A subclass names its game and its type of rules, and `declare`s its variant."""

    engine = 1
    felt = "poker"
    common_chapter = Chapter("poker", Phrase("Every poker game"), rule_book.COMMON)
    examination: ClassVar[type[Examination]] = Examination
    has_folding = True
    topics_by_rule: ClassVar[Mapping[str, Topic]] = {}
    """By a rule's id, this moves the rulings that cite it to another of the game's topics."""

    apply = staticmethod(apply)
    offers = staticmethod(offers)
    result = staticmethod(result)
    staked = staticmethod(staked)
    winnings = staticmethod(winnings)
    shown_hands = staticmethod(showdowns.shown_hands)
    prompt = staticmethod(prompt)
    view = staticmethod(view)
    conceal = staticmethod(conceal)
    narrate = staticmethod(narrate)
    narrate_start = staticmethod(narrate_forced_bets)
    corrects_step = staticmethod(corrects_step)
    exhibits = staticmethod(exhibits)
    screen = staticmethod(screen)
    expand = staticmethod(expand)
    rulings_on_latest = staticmethod(rulings_on_latest)
    without_hidden_cards = staticmethod(without_hidden_cards)
    situation = staticmethod(situation)
    preview = staticmethod(preview)

    def __init__(self) -> None:
        self.variant_for = lru_cache(256)(self.declare)
        rules = self._with_any_stakes({})
        self._usual = variant = self.variant_for(rules)
        self.players = self.players_for(rules)
        self.deck = variant.deck.cards
        self.rule_book = (*_own_chapter(variant), *rule_book.COMMON)
        self.commands = commands_of(variant)
        self.offline_taps = offline_taps(variant)
        self.rule_kinds = {id: self._on_its_topic(kind) for id, kind in RULE_KINDS.items()}
        self.topics = ("dispute", *self._guided_topics(rules), "conduct", "chips", "service")
        blinds = ("blind", "post") if variant.forced_bets == "blinds" else ()
        self.forced_bets = ("ante", "dead", *blinds)
        self.streets = variant.numbers
        self.hand_kinds = {kind: KIND_WORDS[kind] for kind in variant.rankings[0].kinds}
        self.cards_in_a_hand = variant.hole_counts[-1]
        self.may_play_the_board = variant.board_counts[-1] > 3 and not variant.rankings[0].from_hole
        self.layouts = list(_layouts(variant))

    @abstractmethod
    def declare(self, rules: RulesT, /) -> Variant:
        """Return the variant that a table with these rules plays."""

    @abstractmethod
    def least_stakes(self, chip: int, /) -> dict[str, Any]:
        """Return valid values for the required rules, for use where the stakes do not matter."""

    def start(self, rules: RulesT, seats: Sequence[Entrant], pot_fee: PotFee | None, /) -> Hand:
        return new_hand(self.variant_for(rules), rules, seats, pot_fee)

    def setup_for_audit(self, setup: dict[str, Any], /) -> dict[str, Any]:
        rules = parse(setup["rules"], self.rules_type)
        declared = self.variant_for(rules).as_json() | {"premature_card": rules.premature_card}
        return setup | {"variant": declared}

    def read_hand(self, cards: Sequence[Card], /, *, wild: bool) -> ShownHand:
        return showdowns.read_hand(self._usual, cards, wild=wild)

    def read_showdown(self, showdown: Showdown, rules: Mapping[str, Any], /) -> Reading:
        try:
            parsed = self._with_any_stakes(rules)
        except Unreadable as error:
            raise error.within("rules") from None
        return showdowns.read_showdown(self.variant_for(parsed), parsed, showdown)

    def unlogged_taps(self, rules: RulesT, /) -> Iterable[Tap]:
        return unlogged_taps(self.variant_for(rules))

    def rulings(self, hand: Hand, held: int, /) -> Iterable[Option]:
        return map(self._on_its_topic, rulings(hand, held))

    def ruling_kind(self, command: Command, /) -> Kind:
        return self._on_its_topic(ruling_kind(command))

    def rule_book_for(self, rules: RulesT, /) -> list[Rule]:
        variant = self.variant_for(rules)
        common = rule_book.common_rules(rules, has_low=len(variant.rankings) > 1)
        return [*_own_chapter(variant), *common]

    def street_name(self, number: int, /) -> Phrase:
        return self._usual.street_name(number)

    def chip(self, rules: RulesT, /) -> int:
        return rules.chip

    def collection(self, rules: RulesT, /) -> int:
        return rules.collection

    def describe(self, rules: RulesT, /) -> Phrase:
        if len(self.variant_for(rules).rankings) > 1:
            return Phrase("High-low. {stakes}", stakes=rules.in_words)
        return rules.in_words

    def describe_details(self, rules: RulesT, /) -> list[Phrase]:
        return rules.details

    def players_for(self, rules: RulesT, /) -> range:
        return range(2, rules.max_players + 1)

    def first_button(self, rules: RulesT, seats: Iterable[int], /) -> int:
        return min(seats) if rules.first_button == "lowest_seat" else max(seats)

    def buy_in_limits(self, rules: RulesT, /) -> tuple[int | None, int | None]:
        return rules.min_buy_in, rules.max_buy_in

    def approval_number(self, rules: RulesT, /) -> str | None:
        return rules.approval_number

    def _with_any_stakes(self, given: Mapping[str, Any]) -> RulesT:
        return parse({**self.least_stakes(parse(given, _Chip).chip), **given}, self.rules_type)

    def _guided_topics(self, rules: RulesT) -> list[Topic]:
        return [topic for topic in self.guide_for(rules) if topic != "dispute"]

    def _on_its_topic(self, ruling: RulingT) -> RulingT:
        return ruling._replace(topic=self.topics_by_rule.get(ruling.rule.id, ruling.topic))


def _own_chapter(variant: Variant) -> list[Rule]:
    """Return the variant's rules, and the usual ones that it does not word for itself."""
    return list({rule.id: rule for rule in (*rule_book.USUAL, *variant.rules)}.values())


def _layouts(variant: Variant) -> Iterable[Layout]:
    counts = zip(variant.hole_counts, variant.board_counts, strict=True)
    for number, street, (cards, board) in zip(
        variant.numbers, variant.streets, counts, strict=True
    ):
        yield Layout(number, street.name, cards, variant.down_counts[cards - 1], board)
    if variant.has_community_card:
        cards = variant.hole_counts[-2]
        yield Layout(number, street.name, cards, variant.down_counts[cards - 1], 1)
