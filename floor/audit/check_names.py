"""Names the audit's checks and the exceptions about money, whose codes are what is stored."""

from dealing.phrases import Phrase, Words

CHECK_NAMES = {
    "betting": Phrase("Betting"),
    "builds": Phrase("Builds"),
    "button": Phrase("Button"),
    "chain": Phrase("Chain"),
    "collection": Phrase("Collection"),
    "corrections": Phrase("Corrections"),
    "count": Phrase("Count"),
    "credentials": Phrase("Credentials"),
    "deal": Phrase("Deal"),
    "deck": Phrase("Deck"),
    "ended": Phrase("Ended"),
    "irregularities": Phrase("Irregularities"),
    "money": Phrase("Money"),
    "moves": Phrase("Moves"),
    "offline_money": Phrase("Offline money"),
    "opening": Phrase("Opening"),
    "owed": Phrase("Owed"),
    "paid_jackpot": Phrase("Paid jackpot"),
    "points": Phrase("Points"),
    "pots": Phrase("Pots"),
    "result": Phrase("Result"),
    "rulings": Phrase("Rulings"),
    "scores": Phrase("Scores"),
    "stacks": Phrase("Stacks"),
    "summary": Phrase("Summary"),
    "turns": Phrase("Turns"),
    "winner": Phrase("Winner"),
}


def check_name(code: str) -> Words:
    return CHECK_NAMES.get(code) or code.replace("_", " ").capitalize()
