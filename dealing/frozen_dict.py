"""Defines the read-only dictionary that states and commands use in place of `dict`."""

from typing import Any, NoReturn, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class FrozenDict(dict[K, V]):
    """A dictionary that refuses every change. `frozen | changes` gives an ordinary `dict`.

    It subclasses `dict`, unlike `types.MappingProxyType`, so that it can be encoded as JSON.
    """

    __slots__ = ()

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("A FrozenDict cannot be changed")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        # By default, `copy` and `pickle` would fill the new dictionary item by item.
        return FrozenDict, (dict(self),)

    def with_item(self, key: K, value: V) -> "FrozenDict[K, V]":
        """Return a copy in which `key` has this value."""
        return FrozenDict({**self, key: value})
