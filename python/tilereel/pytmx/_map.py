"""TiledMap, which reads a file into a MapContent."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._content import ImageLoader, MapContent
from ._elements import (
    TiledClassType,
)
from ._origin import Origin
from ._reader import read_map

# Few games need json or ElementTree, which take long to import.
if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

    from .._files import DiskPath


def default_image_loader(filename: str, flags: object, **kwargs: object) -> Callable[..., Any]:
    """Opens nothing: each image is the file's name, the tile's rectangle and its flips."""
    return lambda rect=None, flags=None: (filename, rect, flags)


class TiledMap(MapContent):
    """A TMX, TMJ or clip map.

    `layers` has the groups, then the tile layers, the image layers and the object groups. A gid
    is not the file's: each tile, with its flips, takes the next number when it is first met.
    """

    def __init__(
        self,
        filename: DiskPath | None = None,
        custom_property_filename: DiskPath | None = None,
        image_loader: ImageLoader = default_image_loader,
        **kwargs: Any,
    ) -> None:
        """Takes the keywords `invert_y`, `load_all_tiles` and `optional_gids`.

        Others are ignored, as in pytmx.
        """
        super().__init__(image_loader, kwargs)
        self.filename = filename
        self.custom_property_filename = custom_property_filename
        self._origin: Origin | None = None
        if custom_property_filename:
            import json

            self.parse_json(json.loads(Path(custom_property_filename).read_bytes()))
        if filename:
            self._read(None)

    def __repr__(self) -> str:
        return f'<{type(self).__name__}: "{vars(self).get("filename")}">'

    def __iter__(self) -> Iterator[Any]:
        return chain(self.layers, self.objects)

    @classmethod
    def from_xml_string(cls, xml_string: str | bytes) -> TiledMap:
        """Paths in it start from the current folder."""
        made = cls()
        made._read(xml_string.encode() if isinstance(xml_string, str) else xml_string)
        return made

    def parse_xml(self, node: Element) -> TiledMap:
        """Fills an empty map. Paths start from the folder of `filename`, if that is set."""
        from xml.etree.ElementTree import tostring

        self._read(tostring(node))
        return self

    def parse_json(self, data: Iterable[Mapping[str, Any]]) -> None:
        """Learns the classes in a list of custom types that Tiled exported."""
        for each in data:
            if each["type"] == "class":
                self.custom_types[each["name"]] = TiledClassType(each["name"], each["members"])

    def _read(self, text: bytes | None) -> None:
        self._origin = Origin(os.fspath(self.filename or "map.tmx"), text)
        read_map(self, self._origin)
        self.reload_images()

    def reload_images(self) -> None:
        """Fills `images` anew, for gids that were registered since, too."""
        self.images = self._origin.load_images(self) if self._origin else [None] * self.maxgid
