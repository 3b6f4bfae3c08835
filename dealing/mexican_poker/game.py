"""Implements the `Game` interface for Mexican Poker."""

from dealing.game import Game
from dealing.mexican_poker.audit.checks import Examination
from dealing.mexican_poker.cards import corrects_step
from dealing.mexican_poker.dispatch import OWN_COMMANDS, apply
from dealing.mexican_poker.down_cards import expand
from dealing.mexican_poker.exhibits import exhibits
from dealing.mexican_poker.guide import GUIDE
from dealing.mexican_poker.hand import Hand, new_hand
from dealing.mexican_poker.irregular_taps import UNLOGGED_TAPS
from dealing.mexican_poker.narration import narrate
from dealing.mexican_poker.offers import offers
from dealing.mexican_poker.preview import preview
from dealing.mexican_poker.prompt import prompt
from dealing.mexican_poker.ranking import DECK
from dealing.mexican_poker.results import result
from dealing.mexican_poker.rule_book import RULE_BOOK
from dealing.mexican_poker.rules import SETTINGS, MexicanPokerRules
from dealing.mexican_poker.rulings import ruling_kind, rulings, situation
from dealing.mexican_poker.screen import OFFLINE_TAPS, screen
from dealing.mexican_poker.view import conceal, view
from dealing.phrases import Money, Phrase


class MexicanPoker(Game[MexicanPokerRules, Hand]):
    name = "mexican_poker"
    title = Phrase("Mexican Poker")
    engine = 1
    players = range(2, 8)  # eight players could exhaust the deck
    deck = DECK
    rule_book = RULE_BOOK
    commands = tuple(OWN_COMMANDS)
    offline_taps = OFFLINE_TAPS
    unlogged_taps = UNLOGGED_TAPS
    guide = GUIDE
    settings = SETTINGS
    examination = Examination
    topics = (
        "dispute",
        "misdeal",
        "mucked_hand",
        "exposed_card",
        "out_of_sequence",
        "fouled_deck",
        "conduct",
        "chips",
        "service",
    )
    rules_type = MexicanPokerRules

    start = staticmethod(new_hand)
    apply = staticmethod(apply)
    offers = staticmethod(offers)
    result = staticmethod(result)
    prompt = staticmethod(prompt)
    view = staticmethod(view)
    conceal = staticmethod(conceal)
    narrate = staticmethod(narrate)
    corrects_step = staticmethod(corrects_step)
    exhibits = staticmethod(exhibits)
    screen = staticmethod(screen)
    expand = staticmethod(expand)
    rulings = staticmethod(rulings)
    ruling_kind = staticmethod(ruling_kind)
    situation = staticmethod(situation)
    preview = staticmethod(preview)

    def chip(self, rules: MexicanPokerRules) -> int:
        return rules.chip

    def collection(self, rules: MexicanPokerRules) -> int:
        return rules.collection

    def describe(self, rules: MexicanPokerRules) -> Phrase:
        return rules.in_words

    def describe_details(self, rules: MexicanPokerRules) -> str:
        return (
            f"street limits {'/'.join(rules.street_limits)}; max raises {rules.max_raises}; "
            f"chip {Money(rules.chip)}; first card {rules.first_card}"
        )
