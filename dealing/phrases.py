"""Defines sentences and amounts that are formatted only when read, in the reader's language."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

Translate = Callable[[str], str]


class Phrase:
    """A phrase is an English template, which is its catalog key, and the facts that fill it."""

    __slots__ = ("_facts", "_template")

    def __init__(self, template: str, /, **facts: object) -> None:
        self._template = template
        self._facts = facts

    @property
    def template(self) -> str:
        return self._template

    def render(self, translate: Translate = str) -> str:
        facts = {name: render(fact, translate) for name, fact in self._facts.items()}
        return translate(self._template).format_map(facts)

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"Phrase({self.render()!r})"


Words = Phrase | str
"""This is a phrase, or text that needs no more formatting."""


class Capitalized(Phrase):
    """This is a phrase that begins with a capital letter, in whichever language it is read."""

    __slots__ = ()

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(phrase.template, **phrase._facts)

    def render(self, translate: Translate = str) -> str:
        text = super().render(translate)
        return text[:1].upper() + text[1:]


_currency: ContextVar[Callable[[], str]] = ContextVar("currency", default=lambda: "$")


@contextmanager
def override_currency(get_symbol: Callable[[], str]) -> Iterator[None]:
    """Format money with the symbol that `get_symbol` returns, until the block ends."""
    token = _currency.set(get_symbol)
    try:
        yield
    finally:
        _currency.reset(token)


def currency_symbol() -> str:
    return _currency.get()()


class Money(int):
    """Money is a number of cents, which `str` formats with the currency's symbol."""

    def __str__(self) -> str:
        dollars, cents = divmod(abs(self), 100)
        sign = "-" if self < 0 else ""
        fraction = f".{cents:02}" if cents else ""
        return f"{sign}{currency_symbol()}{dollars:,}{fraction}"


class Gain(Money):
    """A gain is an amount of money that is formatted with a plus sign if it is positive."""

    def __str__(self) -> str:
        return f"{'+' if self > 0 else ''}{super().__str__()}"


def render(fact: object, translate: Translate = str) -> str:
    return fact.render(translate) if isinstance(fact, Phrase) else str(fact)


def in_english(*sentences: Words) -> str:
    """Return the sentences as one text in English, which is how they are stored."""
    return " ".join(map(str, sentences))


def any_of(*facts: object) -> object:
    """Return the facts as a list in words, such as "a, b or c"."""
    if len(facts) == 1:
        return facts[0]
    return Phrase("{first} or {last}", first=comma_list(facts[:-1]), last=facts[-1])


def all_of(*facts: object) -> object:
    """Return the facts as a list in words, such as "a, b and c"."""
    if len(facts) == 1:
        return facts[0]
    return Phrase("{first} and {last}", first=comma_list(facts[:-1]), last=facts[-1])


def separated(*facts: object) -> object:
    """Return the facts as a list with semicolons, for those that have commas of their own."""
    if len(facts) == 1:
        return facts[0]
    return Phrase("{first}; {last}", first=separated(*facts[:-1]), last=facts[-1])


def seats_named(*numbers: int) -> Phrase:
    if len(numbers) == 1:
        return Phrase("seat {seat}", seat=numbers[0])
    return Phrase("seats {seats}", seats=all_of(*numbers))


def comma_list(facts: Sequence[object]) -> object:
    """Return the facts as a list with only commas, such as "a, b, c"."""
    if len(facts) == 1:
        return facts[0]
    return Phrase("{first}, {last}", first=comma_list(facts[:-1]), last=facts[-1])
