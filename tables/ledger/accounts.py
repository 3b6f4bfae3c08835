"""The names of the ledger's accounts. A name is a kind, or `kind:holder` if the kind has many."""

VISIT, OWED, POT, HELD = "visit", "owed", "pot", "held"
BOX, JACKPOT_BOX, TRAY, TIPS = "box", "jackpot_box", "tray", "tips"
FUND, PRIZES, CAGE, UNRECORDED = "fund", "prizes", "cage", "unrecorded"

PROMO = "promo"
"""The holder of the fund that gets whatever part of the jackpot drop no named fund has."""


def name(kind: str, holder: object = "") -> str:
    return f"{kind}:{holder}" if holder else kind


def split(account: str) -> tuple[str, str]:
    """Return an account's kind and its holder, which is empty if the kind has one account."""
    kind, _, holder = account.partition(":")
    return kind, holder


def tips(dealer: int | None) -> str:
    """Return the account of a dealer's tips. A badge that nobody knows has the bare `tips`."""
    return name(TIPS, dealer)
