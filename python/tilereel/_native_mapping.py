"""Read-only mappings whose items stay in the native module until they are asked for."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import ItemsView, Iterator, Mapping, ValuesView
from typing import Any, TypeVar

from ._read_only import refuse

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class NativeMapping(Mapping[_Key, _Value]):
    """One item costs the same on any map. A loop goes over a snapshot, so it may edit a scene."""

    __setitem__ = __delitem__ = __ior__ = refuse
    clear = pop = popitem = setdefault = update = refuse

    @abstractmethod
    def _snapshot(self) -> dict[_Key, _Value]: ...

    @abstractmethod
    def _find(self, key: Any) -> _Value | None: ...

    def copy(self) -> dict[_Key, _Value]:
        return self._snapshot().copy()

    def __getitem__(self, key: _Key) -> _Value:
        try:
            found = self._find(key)
        except (TypeError, ValueError):
            found = None
        if found is None:
            raise KeyError(key)
        return found

    def __iter__(self) -> Iterator[_Key]:
        return iter(self._snapshot())

    def __len__(self) -> int:
        return len(self._snapshot())

    def values(self) -> ValuesView[_Value]:
        return self._snapshot().values()

    def items(self) -> ItemsView[_Key, _Value]:
        return self._snapshot().items()

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self.copy(),)

    def __repr__(self) -> str:
        return repr(self._snapshot())
