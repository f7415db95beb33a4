"""Containers that raise an error where a change would have no effect.

A copy or a pickle of one is an ordinary container, which can be changed.
"""

from __future__ import annotations

from dataclasses import FrozenInstanceError
from types import SimpleNamespace
from typing import Any, NoReturn, TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")

HOW_TO_CHANGE = "a Scene changes through set_cell, set_layer, set_object and their relatives"


def refuse(*_: Any, **__: Any) -> NoReturn:
    raise TypeError(f"this is read-only; {HOW_TO_CHANGE}")


def refuse_field(_: object, name: str, *__: object) -> NoReturn:
    raise FrozenInstanceError(f"{name!r} is read-only; {HOW_TO_CHANGE}")


class ReadOnlyList(list[_Value]):
    __slots__ = ()
    __setitem__ = __delitem__ = __iadd__ = __imul__ = refuse
    append = clear = extend = insert = pop = remove = reverse = sort = refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


class ReadOnlyDict(dict[_Key, _Value]):
    __slots__ = ()
    __setitem__ = __delitem__ = __ior__ = refuse
    clear = pop = popitem = setdefault = update = refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


class ReadOnlyNamespace(SimpleNamespace):
    __setattr__ = __delattr__ = refuse_field

    def __reduce__(self) -> tuple[Any, ...]:
        return SimpleNamespace, (), dict(vars(self))


_NOTHING: ReadOnlyDict[Any, Any] = ReadOnlyDict()


def read_only(value: Any) -> Any:
    """JSON data, with each list and dict in it made read-only."""
    if type(value) is dict:
        return (
            ReadOnlyDict({k: read_only(each) for k, each in value.items()}) if value else _NOTHING
        )
    return ReadOnlyList(map(read_only, value)) if type(value) is list else value
