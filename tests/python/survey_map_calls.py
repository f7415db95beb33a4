"""Makes every call on a map that Tilereel shares with tilemap-parser, and notes the answers.

usage: python survey_map_calls.py MODULE OUTPUT MAP...
"""

import importlib
import pickle
import sys
import zlib
from pathlib import Path

import pygame


def plain(value):
    if isinstance(value, pygame.Surface):
        return value.get_size(), zlib.crc32(pygame.image.tobytes(value, "RGBA"))
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if hasattr(value, "layer_type"):
        return value.id, value.name, value.visible
    if hasattr(value, "flip_h"):
        return value.pos, value.ttype, value.variant, value.flip_h, value.flip_v, value.flip_d
    return value


def calls(data):
    """Each method's name, with its arguments."""
    yield "get_raw", (), {}
    yield "build_tile_map", (), {}
    yield "build_tile_map", ({data.get_layer(0).name},), {"use_gids": True}
    for path in ("sheet.png", "a/../none.png", "/a/../b.png"):
        yield "resolve_image_path", (path,), {}
    for ttype in range(-1, len(data.surfaces) + 1):
        yield "get_tileset_animation", (ttype,), {}
        for variant in (-1, 0, 5, 10**6):
            yield "get_image", (variant, ttype), {}
            yield "get_tile_surface", (ttype, variant), {"copy_surface": False}
    for hidden in (False, True):
        for name in ("get_layers", "get_tile_layers_dict", "get_image_layer_surfaces"):
            yield name, (), {"include_hidden": hidden}
    for key in [layer.id for layer in data.get_layers()]:
        for cell in ((0, 0), (1.0, 0.0), (1, 0), (0, 1), (-1, 0), (2.0, 1), (10**30, 0)):
            yield "get_tile_at", (key, *cell), {}
            yield "get_tile_surface_at", (key, *cell), {}
        for flag in (False, True):
            yield "get_object_surfaces", (key,), {"scaled": flag, "copy_surface": flag}
            yield "get_object_surface_by_id", (key, 5), {"scaled": flag}
            yield "get_image_layer_surface", (key,), {"include_hidden": flag}
            yield "get_placed_image_layer_surface", (key,), {"include_hidden": flag}
        for scale in (0.01, 1.3, 1.5):
            yield "get_placed_image_layer_surface", (key,), {"render_scale": scale}


def survey_toggles(module, data):
    """What renderers made before and after a change of `visible` draw."""
    screen, seen = pygame.Surface((64, 48), 0, 32), []
    renderers = [module.TileLayerRenderer(data)]
    for layer in data.get_layers(layer_type="tile")[:3] * 2:
        layer.visible = not layer.visible
        renderers.append(module.TileLayerRenderer(data))
        stats = [each.render(screen, current_time_ms=0) for each in renderers]
        seen.append([(each.visible_layers, each.drawn_tiles) for each in stats])
        seen.append(data.get_layers(include_hidden=False))
        seen = plain(seen)
    return seen


def survey(module, file):
    data = module.load_map(file)
    back = data.background_layer
    found = {
        "map_size": data.map_size,
        "surfaces": data.surfaces,
        "background_layer": back and (back.image_path, back.image_rect, back.surface),
    }
    for name, arguments, keywords in calls(data):
        found[f"{name} {arguments} {keywords}"] = plain(getattr(data, name)(*arguments, **keywords))
    for layer in data.get_layers(layer_type="object"):
        for number, item in layer.objects.items():
            found[f"surface of {layer.id}, {number}"] = data.get_object_surface(item)
            found[f"animation of {layer.id}, {number}"] = [
                data.get_object_animation(item, scale) for scale in (1, 1.55)
            ]
    found["toggles"] = survey_toggles(module, data)
    return plain(found)


if __name__ == "__main__":
    modules = importlib.import_module(sys.argv[1])
    pygame.display.set_mode((8, 8))
    answers = {file: survey(modules, file) for file in sys.argv[3:]}
    Path(sys.argv[2]).write_bytes(pickle.dumps(answers))
