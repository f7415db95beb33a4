"""A scene's objects as they now are."""

from __future__ import annotations

from collections.abc import Iterable

from . import _native
from .layers import Layer
from .model import MapObject, _object, _object_facts


class LiveObjects:
    """Keeps each MapObject that was asked for, until an edit changes that object.

    An object's place is its layer's index and its id.
    """

    def __init__(self, scene: _native.Scene, layers: Iterable[Layer]) -> None:
        self._scene = scene
        self._layers = {layer._index: layer for layer in layers}
        self._known: dict[int, dict[int, MapObject]] = {index: {} for index in self._layers}
        self._last_edit = object()

    def get(self, id_or_name: object, layer: int | None = None) -> MapObject | None:
        place = self._scene.find_object(id_or_name, layer)
        return None if place is None else self._at(*place)

    def find(
        self, name: str | None = None, class_name: str | None = None, layer: int | None = None
    ) -> list[MapObject]:
        found = (self._at(*place) for place in self._scene.find_objects(name, class_name, layer))
        return [item for item in found if item is not None]

    def forget(self, layer: int, object_id: int) -> None:
        self._last_edit = object()
        self._known[layer].pop(object_id, None)

    def forget_layers(self, indexes: Iterable[int] | None = None) -> None:
        self._last_edit = object()
        for index in self._known if indexes is None else indexes:
            self._known[index].clear()

    def _at(self, layer: int, object_id: int) -> MapObject | None:
        known = self._known[layer]
        if (item := known.get(object_id)) is not None:
            return item
        last_edit = self._last_edit
        trees = self._scene.describe_object(layer, object_id)
        if trees is None:
            return None
        item = _object(trees[0], self._layers[layer].id)
        vars(item).update(_facts=_object_facts(trees[1]), _loaded_layer=self._layers[layer])
        known[object_id] = item
        if last_edit is not self._last_edit:  # Another thread's edit may have made it stale.
            known.pop(object_id, None)
        return item
