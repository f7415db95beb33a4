"""Walk with the arrows. Space opens the chest, + and - zoom, and Escape quits."""

from pathlib import Path

import pygame
from tilereel import Camera, Playback, Sprite, TileLayerRenderer, find_tileanims, load_map

FOLDER = Path(__file__).parent / "walk"
PIXELS_PER_MS = 0.06


class Game:
    def __init__(self, screen_size: tuple[int, int]) -> None:
        data = load_map(FOLDER / "walk.tmj")
        self.renderer = TileLayerRenderer(data, tile_clips=find_tileanims(FOLDER))
        self.camera = Camera(screen_size, zoom=3)
        self.playback = Playback()
        sheet = pygame.image.load(FOLDER / "walker.png")
        self.poses = [sheet.subsurface(x, 0, 16, 16) for x in range(0, 64, 16)]
        self.feet = pygame.Vector2(data.find_objects(name="start")[0].position)
        self.now = self.walked = 0
        self.chest = "shut"

    def act(self) -> None:
        """Opens the chest, if it is within reach."""
        reach = (self.feet.x - 10, self.feet.y - 10, 20, 16)
        for found in self.renderer.colliders(reach, current_time_ms=self.now):
            if found.class_name == "chest" and found.cell and self.chest == "shut":
                self.playback.trigger(found.layer.name, found.cell, "chest-open", self.now)
                self.chest = "opening"

    def zoom_by(self, step: float) -> None:
        self.camera.zoom = min(max(self.camera.zoom + step, 1), 8)

    def update(self, elapsed: int, way: tuple[int, int]) -> None:
        before, self.now = self.now, self.now + elapsed
        if self.renderer.ended_clips(self.playback, before, self.now):
            self.chest = "open"
        self.walked = self.walked + elapsed if any(way) else 0
        step = pygame.Vector2(way) * min(elapsed, 50) * PIXELS_PER_MS
        for move in ((step.x, 0), (0, step.y)):  # One axis at a time, to slide along walls.
            if self.is_free(self.feet + move):
                self.feet += move

    def is_free(self, feet: pygame.Vector2) -> bool:
        body = (feet.x - 4, feet.y - 3, 8, 3)
        return pygame.Rect((0, 0), self.renderer.size).contains(body) and not (
            self.renderer.colliders(body, current_time_ms=self.now, playback=self.playback)
        )

    def draw(self, screen: pygame.Surface) -> None:
        x, y = int(self.feet.x), int(self.feet.y)
        self.camera.size = screen.get_size()
        self.camera.center_on((x, y))
        self.camera.keep_inside(self.renderer.size)
        hero = Sprite(self.poses[self.walked // 120 % 4], x - 8, y - 16, layer="standing")
        self.renderer.render(
            screen,
            self.camera,
            sprites=[hero],
            current_time_ms=self.now,
            playback=self.playback,
            background=(32, 34, 40),
        )


def main() -> None:
    pygame.display.init()
    screen = pygame.display.set_mode((768, 448), pygame.RESIZABLE)
    game, clock = Game(screen.get_size()), pygame.time.Clock()
    zooms = {pygame.K_PLUS: 0.5, pygame.K_EQUALS: 0.5, pygame.K_MINUS: -0.5}
    while True:
        for event in pygame.event.get():
            key = event.key if event.type == pygame.KEYDOWN else 0
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                return
            if key == pygame.K_SPACE:
                game.act()
            game.zoom_by(zooms.get(key, 0))
        held = pygame.key.get_pressed()
        way = (held[pygame.K_RIGHT] - held[pygame.K_LEFT], held[pygame.K_DOWN] - held[pygame.K_UP])
        game.update(clock.tick(60), way)
        game.draw(screen)
        pygame.display.flip()
        pygame.display.set_caption(f"The chest is {game.chest} - zoom {game.camera.zoom:g}")


if __name__ == "__main__":
    main()
