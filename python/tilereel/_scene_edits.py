"""How a game changes a scene, and saves it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Literal, TypedDict, overload

from . import _native
from ._files import DiskPath
from ._scene_queries import SceneQueries, _parts
from ._types import Cells, ColorLike, Gids, PointLike, RectLike
from .layers import LayerKey, _each_key
from .model import MapObject, Tile
from .reports import Report, _report

if TYPE_CHECKING:
    from typing_extensions import Unpack


class ObjectFields(TypedDict, total=False):
    """The keywords of `add_object` and `set_object`."""

    position: PointLike
    """In the whole picture, as `MapObject.position` gives it."""
    tile: Tile | int | None
    name: str
    class_name: str
    size: PointLike
    rotation: float
    visible: bool
    opacity: float
    properties: Mapping[str, Any]
    """Those to set. One whose value is None is removed, and the object's others stay."""
    shape: str
    points: Iterable[PointLike]


_UNCHANGED: dict[str, object] = {**dict.fromkeys(ObjectFields.__annotations__), "tile": ...}


def _with_unchanged(fields: Mapping[str, object]) -> dict[str, object]:
    every = {**_UNCHANGED, **fields}
    if len(every) > len(_UNCHANGED):
        unknown = list(every)[len(_UNCHANGED)]
        raise TypeError(f"an object has no field {unknown!r}; it has {', '.join(_UNCHANGED)}")
    return every


class SceneEdits(SceneQueries):
    """The changes that a Scene and a TileLayerRenderer both offer.

    They leave the loaded map alone. One that raises an error has changed nothing.
    """

    @overload
    def set_cell(self, layer: LayerKey, x: float, y: float, tile: Tile | int | None) -> None: ...
    @overload
    def set_cell(self, layer: LayerKey, x: PointLike, /, tile: Tile | int | None) -> None: ...
    def set_cell(self, layer: LayerKey, x: Any, y: Any = ..., tile: Any = ...) -> None:  # type: ignore[misc]
        """Paints a Tile or a gid on a cell, or clears it. It ends any clip triggered there."""
        if y is ... or tile is ...:
            if y is tile or isinstance(x, int | float):
                raise TypeError("set_cell takes a layer, a cell's x and y, and a tile or None")
            y, tile = None, tile if y is ... else y
        self._core.native.set_cell(self._core.layers.with_cells(layer), x, y, tile)

    def set_cells(self, layer: LayerKey, rect: RectLike, values: Gids) -> None:
        """Paints a block from gids: row by row, as a list of rows, or one for all its cells."""
        self._core.native.set_cells(self._core.layers.with_cells(layer), rect, values)

    def set_terrain(self, layer: LayerKey, cells: Cells, terrain: str | None) -> None:
        """Paints or erases cells, and gives them and their neighbours the tiles that fit.

        `cells` are (x, y) pairs, or one pair, or a rectangle of cells.
        """
        self._core.native.set_terrain(self._core.layers.with_cells(layer), cells, terrain)

    def add_object(self, layer: LayerKey, **fields: Unpack[ObjectFields]) -> int:
        """Adds an object to an object layer, and returns its id."""
        index = self._core.layers.find(layer)._index
        return self._core.native.add_object(index, _with_unchanged(fields))

    def set_object(self, id: int | MapObject, **fields: Unpack[ObjectFields]) -> None:
        """Changes the fields that are given. A MapObject that you hold stays as it was."""
        core = self._core
        core.objects.forget(*core.native.set_object(*self._key_of(id), _with_unchanged(fields)))

    def remove_object(self, id: int | MapObject) -> None:
        self._core.objects.forget(*self._core.native.remove_object(*self._key_of(id)))

    def set_layer(
        self,
        layer: LayerKey | Iterable[LayerKey],
        *,
        visible: bool | None = None,
        opacity: float | None = None,
        tint: ColorLike | EllipsisType | None = ...,
        offset: PointLike | None = None,
        y_sort: bool | None = None,
        collides: bool | None = None,
    ) -> None:
        """Changes the settings that are given, of a layer, a group or a list of them.

        `tint=None` clears the tint. `offset` is the layer's own, without its groups'.
        """
        core = self._core
        find = core.layers.find
        for each in [find(layer)] if type(layer) is str else list(map(find, _each_key(layer))):
            core.native.set_layer(each._index, visible, opacity, tint, offset, y_sort, collides)
            if offset is not None:
                core.objects.forget_layers(core.layers.within[each._index])

    def set_layer_visible(self, layer: LayerKey | Iterable[LayerKey], visible: bool) -> None:
        """Shows or hides each layer of that name and all that it holds, whatever its groups say."""
        core = self._core
        for each in [found for key in _each_key(layer) for found in core.layers.all_named(key)]:
            core.native.set_layer_visible(each._index, visible)

    def changes(self) -> dict[str, Any]:
        """What differs from the loaded map, as JSON data: a saved game, or a message."""
        return self._core.native.changes()

    def apply(self, changes: Mapping[str, Any], merge: bool = False) -> None:
        """Makes the scene the one that gave `changes`, or raises TilereelError if they do not fit.

        With `merge`, its own edits stay wherever the changes say nothing.
        """
        self._core.native.apply(changes, merge)
        self._core.objects.forget_layers()

    def save(
        self,
        path: DiskPath,
        *,
        to: Literal["tiled", "clips"] | None = None,
        for_phaser: bool = False,
        for_godot: bool = False,
        sidecar_dir: DiskPath | None = None,
        layer_opacity: bool = True,
        object_layers: bool = True,
        image_layers: bool = True,
        force: bool = False,
    ) -> Report:
        """Writes the map as it now is, with its clips. The options are those of `convert`."""
        tree = _native.convert(
            self._core.native,
            path,
            to=to,
            for_phaser=for_phaser,
            for_godot=for_godot,
            sidecar_dir=sidecar_dir,
            parts=_parts(layer_opacity, object_layers, image_layers),
            settings={"clips": None, "force": force},
        )
        return _report(tree)

    def reload(self) -> None:
        """Reads the sheets and the sidecars again, and keeps the edits."""
        self._core.native.reload()
        self._core.objects.forget_layers()
        self._core.reloads += 1

    def _key_of(self, id: int | MapObject) -> tuple[int, int | None]:
        if not isinstance(id, MapObject):
            return id, None
        return id.id, self._core.layers.find(id.layer_id)._index
