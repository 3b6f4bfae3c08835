"""Implements the `Game` interface for Mexican Poker."""

from collections.abc import Iterable

from dealing.game import Game
from dealing.mexican_poker.audit.checks import Examination
from dealing.mexican_poker.cards import corrects_step, without_hidden_cards
from dealing.mexican_poker.dispatch import OWN_COMMANDS, apply
from dealing.mexican_poker.down_cards import expand
from dealing.mexican_poker.exhibits import exhibits
from dealing.mexican_poker.guide import GUIDE
from dealing.mexican_poker.hand import FIRST_STREET, LAST_STREET, Hand, new_hand
from dealing.mexican_poker.hand_names import KIND_WORDS
from dealing.mexican_poker.irregular_taps import unlogged_taps
from dealing.mexican_poker.narration import narrate
from dealing.mexican_poker.offers import offers
from dealing.mexican_poker.preview import preview
from dealing.mexican_poker.prompt import prompt
from dealing.mexican_poker.ranking import DECK
from dealing.mexican_poker.results import result, staked, winnings
from dealing.mexican_poker.rule_book import CAP, LIMITS, NO_LIMIT, RULE_BOOK, as_applied
from dealing.mexican_poker.rules import MexicanPokerRules
from dealing.mexican_poker.ruling_kinds import RULE_KINDS, ruling_kind
from dealing.mexican_poker.rulings import rulings, rulings_on_latest, situation
from dealing.mexican_poker.screen import OFFLINE_TAPS, screen
from dealing.mexican_poker.settings import PRESETS, SETTINGS
from dealing.mexican_poker.showdowns import CARDS_IN_A_HAND, read_hand, read_showdown, shown_hands
from dealing.mexican_poker.view import conceal, view
from dealing.phrases import Phrase
from dealing.refusals import Rule


class MexicanPoker(Game[MexicanPokerRules, Hand]):
    name = "mexican_poker"
    title = Phrase("Mexican Poker")
    engine = 2
    players = range(2, 8)
    deck = DECK
    rule_book = RULE_BOOK
    commands = tuple(OWN_COMMANDS)
    offline_taps = OFFLINE_TAPS
    guide = GUIDE
    settings = SETTINGS
    rule_kinds = RULE_KINDS
    presets = PRESETS
    examination = Examination
    topics = (
        "dispute",
        "misdeal",
        "mucked_hand",
        "exposed_card",
        "out_of_sequence",
        "stray_card",
        "wrong_button",
        "burn_error",
        "unclear_bet",
        "player_left",
        "fouled_deck",
        "conduct",
        "chips",
        "service",
    )
    has_folding = True
    streets = range(FIRST_STREET, LAST_STREET + 1)
    hand_kinds = {kind.name: words for kind, words in KIND_WORDS.items()}
    cards_in_a_hand = CARDS_IN_A_HAND
    rules_type = MexicanPokerRules

    start = staticmethod(new_hand)
    apply = staticmethod(apply)
    offers = staticmethod(offers)
    result = staticmethod(result)
    staked = staticmethod(staked)
    winnings = staticmethod(winnings)
    shown_hands = staticmethod(shown_hands)
    read_hand = staticmethod(read_hand)
    read_showdown = staticmethod(read_showdown)
    prompt = staticmethod(prompt)
    view = staticmethod(view)
    conceal = staticmethod(conceal)
    narrate = staticmethod(narrate)
    corrects_step = staticmethod(corrects_step)
    exhibits = staticmethod(exhibits)
    screen = staticmethod(screen)
    expand = staticmethod(expand)
    rulings = staticmethod(rulings)
    rulings_on_latest = staticmethod(rulings_on_latest)
    unlogged_taps = staticmethod(unlogged_taps)
    without_hidden_cards = staticmethod(without_hidden_cards)
    ruling_kind = staticmethod(ruling_kind)
    situation = staticmethod(situation)
    preview = staticmethod(preview)

    def chip(self, rules: MexicanPokerRules) -> int:
        return rules.chip

    def collection(self, rules: MexicanPokerRules) -> int:
        return rules.collection

    def describe(self, rules: MexicanPokerRules) -> Phrase:
        return rules.in_words

    def describe_details(self, rules: MexicanPokerRules) -> list[Phrase]:
        return rules.details

    def players_for(self, rules: MexicanPokerRules) -> range:
        return range(2, rules.max_players + 1)

    def rule_book_for(self, rules: MexicanPokerRules) -> list[Rule]:
        unused = (NO_LIMIT,) if rules.is_limit else (LIMITS, CAP)
        return [as_applied(rule, rules) for rule in RULE_BOOK if rule not in unused]

    def first_button(self, rules: MexicanPokerRules, seats: Iterable[int]) -> int:
        return min(seats) if rules.first_button == "lowest_seat" else max(seats)

    def buy_in_limits(self, rules: MexicanPokerRules) -> tuple[int | None, int | None]:
        return rules.min_buy_in, rules.max_buy_in

    def approval_number(self, rules: MexicanPokerRules) -> str | None:
        return rules.approval_number
