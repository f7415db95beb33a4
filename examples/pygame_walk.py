"""A small game. Walk with the arrows, and pick up the coins. The path leads to a random village.

Space opens the chest or digs, S saves, L loads, + and - zoom, and Escape quits.
"""

import json
from pathlib import Path

import pygame
import tilereel
from tilereel import Camera, Playback, Scene, Sprite, TileLayerRenderer, find_tileanims, load_map

EXAMPLES = Path(__file__).parent
PIXELS_PER_MS = 0.06


class Place:
    """One map, with all that the player has done to it."""

    def __init__(self, file: Path) -> None:
        self.scene = Scene(load_map(file), tile_clips=find_tileanims(file.parent))
        self.renderer = TileLayerRenderer(self.scene)
        self.playback = Playback()
        self.doors = {door.cell: door.to for door in self.scene.links.doors}


class Game:
    def __init__(self, screen_size: tuple[int, int], folder: Path) -> None:
        """`folder` takes the village and the saved game."""
        state = EXAMPLES / "village/session-editor-state.json"
        tilereel.build(state, folder / "village.tmj", seed=3)
        files = [EXAMPLES / "meadow/meadow.tmj", *folder.glob("village*.tmj")]
        self.places = {file.stem: Place(file) for file in files}
        village = self.places["village"]
        x, y = next(each.cell for each in village.scene.links.arrivals if each.is_default)
        village.doors[x, y + 1] = "meadow"  # The way back lies behind the entrance.
        self.save_file = folder / "save.json"
        self.camera = Camera(screen_size, zoom=3)
        sheet = pygame.image.load(EXAMPLES / "walk/walker.png")
        self.poses = [sheet.subsurface(x, 0, 16, 16) for x in range(0, 64, 16)]
        self.where = "meadow"
        self.feet = pygame.Vector2(self.here.scene.find_objects(name="start")[0].position)
        self.facing = pygame.Vector2(0, 1)
        self.now = self.walked = self.coins = 0

    @property
    def here(self) -> Place:
        return self.places[self.where]

    def update(self, elapsed: int, way: tuple[int, int]) -> None:
        before, self.now = self.now, self.now + elapsed
        self.coins += 10 * len(self.here.scene.ended_clips(self.here.playback, before, self.now))
        self.walked = self.walked + elapsed if any(way) else 0
        self.facing = pygame.Vector2(way) if any(way) else self.facing
        step = pygame.Vector2(way) * min(elapsed, 50) * PIXELS_PER_MS
        for move in ((step.x, 0), (0, step.y)):  # One axis at a time, to slide along walls.
            self.step_to(self.feet + move)
        self.pick_up_coins()
        self.fade_roof(elapsed)

    def step_to(self, feet: pygame.Vector2) -> None:
        scene = self.here.scene
        body = (feet.x - 4, feet.y - 3, 8, 3)
        if door := self.here.doors.get(scene.cell_at(feet - (0, 1))):
            self.go_to(door)
        elif pygame.Rect((0, 0), scene.size).contains(body) and not scene.colliders(
            body, current_time_ms=self.now, playback=self.here.playback
        ):
            self.feet = feet

    def go_to(self, name: str) -> None:
        scene = self.places[name].scene
        arrival = max(scene.links.arrivals, key=lambda a: (a.source == self.where, a.is_default))
        self.where, self.feet = (
            name,
            pygame.Vector2(pygame.Rect(scene.cell_rect(*arrival.cell)).center),
        )

    def pick_up_coins(self) -> None:
        for coin in self.here.scene.find_objects(class_name="coin"):
            if coin.shape.contains(self.feet - (0, 2)):
                self.here.scene.remove_object(coin.id)
                self.coins += 1

    def fade_roof(self, elapsed: int) -> None:
        scene = self.here.scene
        if roof := scene.get_layer("roof"):
            is_under = scene.get_tile_at(roof, *scene.cell_at(self.feet)) is not None
            scene.set_layer(roof, opacity=roof.opacity + elapsed / (-300 if is_under else 300))

    def act(self) -> None:
        """Opens the chest in front of the hero, or else digs there."""
        scene, playback = self.here.scene, self.here.playback
        ahead = pygame.Rect(self.feet + self.facing * 8 - (6, 7), (12, 12))
        for found in scene.colliders(ahead, current_time_ms=self.now):
            if found.class_name == "chest" and found.cell:
                if not playback.triggers:
                    playback.trigger(found.layer, found.cell, "chest-open", self.now)
                return
        cell = scene.cell_at(self.feet + self.facing * 28)
        shores = pygame.Rect(scene.cell_rect(*cell)).inflate(16, 16)
        is_clear = all(found.class_name == "water" for found in scene.colliders(shores))
        if "water" in scene.terrains and is_clear and scene.get_tile_at("ground", *cell):
            scene.set_terrain("water", [cell], "water")

    def save(self) -> None:
        maps = {n: (p.scene.changes(), p.playback.to_data()) for n, p in self.places.items()}
        hero = {"where": self.where, "feet": list(self.feet), "coins": self.coins}
        self.save_file.write_text(json.dumps({"maps": maps, "now": self.now, **hero}))

    def load(self) -> None:
        if not self.save_file.exists():
            return
        saved = json.loads(self.save_file.read_text())
        for name, (changes, playback) in saved["maps"].items():
            self.places[name].scene.apply(changes)
            self.places[name].playback = Playback.from_data(playback)
        self.where, self.feet = saved["where"], pygame.Vector2(saved["feet"])
        self.now, self.coins = saved["now"], saved["coins"]

    def zoom_by(self, step: float) -> None:
        self.camera.zoom = min(max(self.camera.zoom + step, 1), 8)

    def draw(self, screen: pygame.Surface) -> None:
        x, y = int(self.feet.x), int(self.feet.y)
        self.camera.size = screen.get_size()
        self.camera.center_on((x, y))
        self.camera.keep_inside(self.here.scene.size)
        hero = Sprite(self.poses[self.walked // 120 % 4], x - 8, y - 16, layer="standing")
        self.here.renderer.render(
            screen,
            self.camera,
            sprites=[hero],
            current_time_ms=self.now,
            playback=self.here.playback,
            background="gray13",
        )


def main() -> None:
    pygame.display.init()
    screen = pygame.display.set_mode((768, 448), pygame.RESIZABLE)
    game, clock = Game(screen.get_size(), EXAMPLES.parent / "build/walk"), pygame.time.Clock()
    actions = {pygame.K_SPACE: game.act, pygame.K_s: game.save, pygame.K_l: game.load}
    zooms = {pygame.K_PLUS: 0.5, pygame.K_EQUALS: 0.5, pygame.K_MINUS: -0.5}
    while True:
        for event in pygame.event.get():
            key = event.key if event.type == pygame.KEYDOWN else 0
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                return
            if key in actions:
                actions[key]()
            game.zoom_by(zooms.get(key, 0))
        held = pygame.key.get_pressed()
        way = (held[pygame.K_RIGHT] - held[pygame.K_LEFT], held[pygame.K_DOWN] - held[pygame.K_UP])
        game.update(clock.tick(60), way)
        game.draw(screen)
        pygame.display.flip()
        pygame.display.set_caption(f"{game.coins} coins - zoom {game.camera.zoom:g}")


if __name__ == "__main__":
    main()
