"""Reading from an archive, a package, memory or a function, as well as from the disk."""

from __future__ import annotations

import os
import posixpath
import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import (
    TYPE_CHECKING,
    Literal,
    Protocol,
    TypeAlias,
    TypedDict,
    TypeVar,
    runtime_checkable,
)

if TYPE_CHECKING:  # It takes long to import, and a map on the disk does not need it.
    import zipfile

_Self = TypeVar("_Self")


@runtime_checkable
class Resource(Protocol):
    """What zipfile.Path and the paths of importlib.resources have in common."""

    if TYPE_CHECKING:  # isinstance() would ask for it, and an archive in memory has none.

        @property
        def name(self) -> str: ...

    def is_dir(self) -> bool: ...
    def is_file(self) -> bool: ...
    def iterdir(self: _Self) -> Iterator[_Self]: ...
    def read_bytes(self) -> bytes: ...
    def __truediv__(self: _Self, name: str, /) -> _Self: ...


DiskPath: TypeAlias = "str | os.PathLike[str]"
AnyPath: TypeAlias = "DiskPath | Resource"
Files: TypeAlias = (
    "Callable[[str], bytes | None] | Mapping[str, bytes] | zipfile.ZipFile | Resource"
)
Project: TypeAlias = "AnyPath | Literal[False] | None"


class Source:
    """What the native module calls in place of the disk."""

    def __init__(self, files: Files) -> None:
        import zipfile

        if not (callable(files) or isinstance(files, Mapping | zipfile.ZipFile | Resource)):
            raise TypeError(
                "files must be a ZipFile, a folder's Path, a dict of bytes or a function, "
                f"but is {reprlib.repr(files)}"
            )
        self._files = zipfile.Path(files) if isinstance(files, zipfile.ZipFile) else files

    def read(self, path: str) -> bytes | None:
        files = self._files
        content: object
        if isinstance(files, Mapping):
            content = files.get(path)
        elif isinstance(files, Resource):
            file = _below(files, path)
            content = file.read_bytes() if file is not None and file.is_file() else None
        else:
            try:
                content = files(path)
            except (FileNotFoundError, KeyError):
                content = None
        if isinstance(content, str):
            return content.encode()
        if not (content is None or isinstance(content, bytes | bytearray | memoryview)):
            raise TypeError(f"files must give bytes for {path!r}, but gave {reprlib.repr(content)}")
        return None if content is None else bytes(content)

    def list(self, folder: str) -> Sequence[str]:
        files = self._files
        if isinstance(files, Mapping):
            prefix = posixpath.join(folder, "")
            below = (path.removeprefix(prefix) for path in files if path.startswith(prefix))
            return sorted({path.partition("/")[0] for path in below})
        found = _below(files, folder) if isinstance(files, Resource) else None
        return [each.name for each in found.iterdir()] if found and found.is_dir() else []


class Located(TypedDict):
    path: DiskPath
    files: Source | None


def _below(root: Resource, path: str) -> Resource | None:
    """None for a path that leads out of `root`."""
    if path.startswith("/") or ".." in path.split("/"):
        return None
    for part in filter(None, path.split("/")):
        root = root / part
    return root


def source_of(files: Files | Source | None) -> Source | None:
    return files if files is None or isinstance(files, Source) else Source(files)


def locate(path: AnyPath, files: Source | None = None) -> Located:
    """A plain path is read from `files`, or else from the disk. Any other knows its own place."""
    if isinstance(path, str | os.PathLike) or not isinstance(path, Resource):
        return {"path": path, "files": files}
    import zipfile

    archive = getattr(path, "root", None)
    if isinstance(archive, zipfile.ZipFile):
        return {"path": getattr(path, "at", ""), "files": Source(archive)}
    if path.is_dir():
        return {"path": "", "files": Source(path)}
    names, root = [path.name], getattr(path, "parent", None)
    while root is not None and getattr(root, "parent", root) not in (root, None):
        names.insert(0, root.name)
        root = root.parent
    return {"path": "/".join(names), "files": Source(root or {path.name: path.read_bytes()})}


def locate_project(project: Project) -> DiskPath | Literal[False] | None:
    """The project's path among the map's files. None and False stay as they are."""
    return project if project is None or project is False else locate(project)["path"]


def locate_all(
    paths: Iterable[AnyPath], files: Source | None
) -> tuple[list[DiskPath], Source | None]:
    """Names for files that may each lie somewhere else, and one source that has them all."""
    places = [locate(path, files) for path in paths]
    if all(place["files"] is files for place in places):
        return [place["path"] for place in places], files
    by_name: dict[str, Located] = {}
    for number, place in enumerate(places, 1):
        name = posixpath.normpath(Path(place["path"]).as_posix())
        by_name[f"{name} ({number})" if name in by_name else name] = place

    def read(name: str) -> bytes | None:
        path, source = Path(by_name[name]["path"]), by_name[name]["files"]
        return source.read(posixpath.normpath(path.as_posix())) if source else path.read_bytes()

    return list(by_name), Source(read)
