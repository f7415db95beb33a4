"""Attributes that are worked out when they are read."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar

_Value = TypeVar("_Value")


class live_attribute(Generic[_Value]):
    """Like a property, except that an assigned value takes its place."""

    def __init__(self, get: Callable[[Any], _Value]) -> None:
        self._get = get
        self.__doc__ = get.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> _Value:
        return self if instance is None else self._read(instance)  # type: ignore[return-value]

    def _read(self, instance: object) -> _Value:
        return self._get(instance)


class lazy_attribute(live_attribute[_Value]):
    """Like cached_property, whose lock before Python 3.12 could hang a forked child."""

    def _read(self, instance: object) -> _Value:
        kept: _Value = vars(instance).setdefault(self._get.__name__, self._get(instance))
        return kept
