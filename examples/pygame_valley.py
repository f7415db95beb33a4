"""A game in a Tiled world, which loads each map as the hero comes near. Walk with the arrows."""

from pathlib import Path
from typing import Any

import pygame
from tilereel import Camera, PlacedMap, Scene, Sprite, TileLayerRenderer, load_tiled_world

EXAMPLES = Path(__file__).parent
PIXELS_PER_MS = 0.08


class Game:
    def __init__(self, screen_size: tuple[int, int]) -> None:
        self.world = load_tiled_world(EXAMPLES / "valley/valley.world")
        self.loaded: dict[PlacedMap, TileLayerRenderer] = {}
        self.left_behind: dict[PlacedMap, dict[str, Any]] = {}  # The edits of unloaded maps.
        self.camera = Camera(screen_size, zoom=3)
        sheet = pygame.image.load(EXAMPLES / "walk/walker.png")
        self.poses = [sheet.subsurface(x, 0, 16, 16) for x in range(0, 64, 16)]
        self.feet = pygame.Vector2(112, 56)  # In the world's pixels, as the camera is.
        self.now = self.walked = self.coins = 0
        self.follow_hero()

    def follow_hero(self) -> None:
        """Loads the maps just outside the view, and lets go of those far from it."""
        self.camera.center_on((int(self.feet.x), int(self.feet.y)))
        self.camera.keep_inside(self.world.bounds)
        view = pygame.Rect(self.camera.visible)
        for placed in self.loaded.keys() - self.world.maps_in(view.inflate(128, 128)):
            self.left_behind[placed] = self.loaded.pop(placed).scene.changes()
        for placed in self.world.maps_in(view.inflate(32, 32)):
            if placed not in self.loaded:
                scene = Scene(self.world.load_map(placed))
                if placed in self.left_behind:
                    scene.apply(self.left_behind.pop(placed))
                self.loaded[placed] = TileLayerRenderer(scene)

    def maps_in(self, rect: pygame.Rect) -> list[tuple[TileLayerRenderer, pygame.Vector2]]:
        """Each map that a rectangle touches, with the top left of its picture in the world."""
        found = [(placed, self.loaded[placed]) for placed in self.world.maps_in(rect)]
        return [(each, pygame.Vector2(placed.corner(each.scene.data))) for placed, each in found]

    def update(self, elapsed: int, way: tuple[int, int]) -> None:
        self.now += elapsed
        self.walked = self.walked + elapsed if any(way) else 0
        step = pygame.Vector2(way) * min(elapsed, 50) * PIXELS_PER_MS
        for move in ((step.x, 0), (0, step.y)):  # One axis at a time, to slide along walls.
            body = pygame.Rect(self.feet + move - (4, 3), (8, 3))
            if pygame.Rect(self.world.bounds).contains(body) and not any(
                each.scene.colliders(body.move(-corner)) for each, corner in self.maps_in(body)
            ):
                self.feet += move
        self.pick_up_coins()
        self.follow_hero()

    def pick_up_coins(self) -> None:
        hand = self.feet - (0, 2)
        for each, corner in self.maps_in(pygame.Rect(hand, (1, 1))):
            for coin in each.scene.find_objects(class_name="coin"):
                if coin.shape.contains(hand - corner):
                    self.coins += coin.all_properties["worth"]  # The project gives the default.
                    each.scene.remove_object(coin.id)

    def draw(self, screen: pygame.Surface) -> None:
        feet = pygame.Vector2(int(self.feet.x), int(self.feet.y))
        [(home, _)] = self.maps_in(pygame.Rect(feet - (0, 1), (1, 1)))
        pose = self.poses[self.walked // 120 % 4]
        # All the ground comes first, so that no map's grass covers a hero at its neighbour's edge.
        for layers in (("ground", "water"), "standing"):
            for each, corner in self.maps_in(pygame.Rect(self.camera.visible)):
                at = feet - corner
                hero = Sprite(pose, at.x - 8, at.y - 16, layer="standing")
                each.render(
                    screen,
                    pygame.Vector2(*self.camera.position) - corner,
                    zoom=self.camera.zoom,
                    layers=layers,
                    sprites=[hero] if each is home else [],
                    current_time_ms=self.now,
                )


def main() -> None:
    pygame.display.init()
    screen = pygame.display.set_mode((720, 432))
    game, clock = Game(screen.get_size()), pygame.time.Clock()
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        held = pygame.key.get_pressed()
        if held[pygame.K_ESCAPE]:
            return
        way = (held[pygame.K_RIGHT] - held[pygame.K_LEFT], held[pygame.K_DOWN] - held[pygame.K_UP])
        game.update(clock.tick(60), way)
        game.draw(screen)
        pygame.display.flip()
        pygame.display.set_caption(f"{game.coins} coins - {len(game.loaded)} maps loaded")


if __name__ == "__main__":
    main()
