"""Gives attributes and properties the types that pytmx gives them."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping
from typing import Any

from ._elements import TiledClassType

# pytmx leaves any other attribute as the text of the XML.
_TYPED_ATTRIBUTES = {"nextobjectid": int, "probability": float, "opacity": float, "columns": int}


def as_text(value: object) -> str:
    """As Tiled writes it in an attribute."""
    if isinstance(value, bool) or (isinstance(value, float) and value.is_integer()):
        value = int(value)
    return str(value)


def attributes(keys: Mapping[str, Any]) -> dict[str, Any]:
    """The plain values among an element's `keys` in the map's description."""
    return {
        key: _TYPED_ATTRIBUTES[key](value)
        if key in _TYPED_ATTRIBUTES and not isinstance(value, str)
        else as_text(value)
        for key, value in keys.items()
        if isinstance(value, str | int | float) and not key.startswith("@")
    }


def properties(
    listed: Iterable[Mapping[str, Any]], classes: Mapping[str, TiledClassType]
) -> dict[str, Any]:
    """From a list in the form of Tiled's JSON."""
    return {each.get("name", ""): _value(each.get("value"), each, classes) for each in listed}


def _value(value: Any, about: Mapping[str, Any], classes: Mapping[str, TiledClassType]) -> Any:
    kind = about.get("type")
    if kind == "float" and isinstance(value, int):
        return float(value)
    if kind == "string" and value == "":
        return None
    if kind != "class":
        return value
    name = about.get("propertytype", "")
    made = copy.deepcopy(classes.get(name)) or TiledClassType(name, ())
    described = {each.get("name"): each for each in about.get("members", ())}
    for key, member in value.items() if isinstance(value, dict) else ():
        guess = {"type": "class"} if isinstance(member, dict) else {}
        setattr(made, key, _value(member, described.get(key, guess), classes))
    return made
