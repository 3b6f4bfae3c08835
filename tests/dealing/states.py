"""Compares the states of hands by value."""

from msgspec.structs import replace


def comparable(state):
    """Return the state with its flags as plain values, because exceptions compare by identity."""
    flags = [(command, why.code, why.sentence.template) for command, why in state.flags]
    return replace(state, flags=flags)
