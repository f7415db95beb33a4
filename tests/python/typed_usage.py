"""What type checkers must accept and, where a line says so, reject. It is never run."""

from array import array

import numpy as np
import pygame
import tilereel
from pygame import Color, FRect, Rect, Surface, Vector2
from tilereel import Camera, Layer, Playback, Scene, Sprite, Tile, TileLayerRenderer


class Hero(pygame.sprite.Sprite):
    map_layer = "things"


def accepted(view: TileLayerRenderer, scene: Scene, layer: Layer, screen: Surface) -> None:
    camera = Camera(screen.get_size(), position=Vector2(1, 2))
    camera.position = Vector2(3, 4)
    x, y = camera.position
    camera.center_on(Vector2(x, y))
    camera.center_on(Rect(0, 0, 1, 1))
    camera.keep_inside(view.size)
    view.cell_at(camera.to_world(pygame.mouse.get_pos()), layer)
    for found in view.colliders(Rect(0, 0, 1, 1), layers=["a", layer, 2]):
        found.shape.touches(FRect(0, 0, 1, 1))
        found.shape.contains(Vector2())
    view.colliders(((0, 0), (8, 8)))
    view.colliders(Hero())
    view.render(screen, camera, background=Color("red"), layers=(None, "a"))
    view.render(screen, Vector2(), background="red", sprites=pygame.sprite.Group(Hero()))
    hero = Sprite(screen, 0, 0, ["a", "b"])
    hero.image.fill("red")
    view.render(np.zeros((4, 4, 4), np.uint8), sprites=[hero, Hero()])
    view.update(bytearray(64), viewport_size=(4, 4), background=(0, 0, 0))
    view.render(screen, background=scene.data.background_color)
    screen.blits([(item.image, (item.x, item.y)) for item in view.draw_list(screen.get_rect())])

    scene.set_cell(layer, 1, 2, Tile(gid=3))
    scene.set_cell("a", Vector2(1, 2), None)
    scene.set_cell("a", *scene.cell_at((0, 0)), 3)
    scene.get_tile_at("a", scene.cell_at((0, 0)))
    gids: array[int] = scene.get_cells("a", Rect(0, 0, 2, 2))
    scene.set_cells("a", (0, 0, 2, 2), gids)
    scene.set_cells("a", (0, 0, 2, 2), np.zeros((2, 2), int))
    scene.set_terrain("a", {(1, 2)}, "water")
    scene.set_terrain("a", [Vector2(1, 2)], None)
    scene.set_object(scene.add_object("a", position=Vector2(), tile=3), visible=False)
    scene.remove_object(scene.objects[0])
    scene.set_layer(["a", "b"], tint=Color("navy").lerp("white", 0.5), offset=Vector2())
    scene.set_layer(layer, tint=None, opacity=layer.opacity / 2)
    scene.apply(scene.changes(), merge=True)
    layer.visible = False
    playback = Playback.from_data(Playback().to_data())
    playback.trigger(layer, Rect(0, 0, 1, 1), "open", 0)
    tilereel.export_picture(scene, "a.png", size=Vector2(8, 8), background="red", hide_layers="a")


def rejected(view: TileLayerRenderer, scene: Scene, layer: Layer, screen: Surface) -> None:
    view.render("not a surface")  # rejected
    Sprite("hero.png", 0, 0)  # rejected
    view.render(screen, sprites=[screen])  # rejected
    view.cell_at("xy")  # rejected
    view.colliders(5)  # rejected
    scene.set_cell("a", 0, 0, "grass")  # rejected
    scene.set_object(1, pos=(0, 0))  # rejected
    scene.set_layer("a", opacity="half")  # rejected
    layer.opacity = 0.5  # rejected
    layer.name = "other"  # rejected
    layer.objects.pop(1)  # rejected
    scene.objects[0].properties["a"] = 1  # rejected
    scene.data.tile_size = (8, 8)  # rejected
