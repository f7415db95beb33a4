"""Walk with the arrows, behind the trees and roofs. Space opens and shuts a door; Escape quits."""

from pathlib import Path

import pygame
from tilereel import Playback, TileLayerRenderer, find_tileanims, load_map

HARBOUR = Path(__file__).parent / "harbour"
DOOR = (10, 5)


def draw_walker(screen: pygame.Surface, feet: pygame.Vector2) -> None:
    pygame.draw.ellipse(screen, "#783caa", (feet.x - 4, feet.y - 9, 8, 9))
    pygame.draw.circle(screen, "#f3d2b0", (feet.x, feet.y - 11), 3)


def main() -> None:
    pygame.display.init()
    renderer = TileLayerRenderer(
        load_map(HARBOUR / "harbour.json"), tile_clips=find_tileanims(HARBOUR)
    )
    screen = pygame.display.set_mode(renderer.size, pygame.SCALED | pygame.RESIZABLE)
    pygame.display.set_caption("The door is shut")
    playback, clock = Playback(), pygame.time.Clock()
    feet, door_is_open, now = pygame.Vector2(200, 108), False, 0
    while True:
        before, now = now, now + clock.tick(60)
        for event in pygame.event.get():
            key = event.key if event.type == pygame.KEYDOWN else None
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                return
            if key == pygame.K_SPACE:
                playback.trigger(
                    "fittings", DOOR, "door-shut" if door_is_open else "door-open", now
                )
        for ended in renderer.ended_clips(playback, before, now):
            door_is_open = ended.clip == "door-open"
            pygame.display.set_caption("The door is open" if door_is_open else "The door is shut")
        held = pygame.key.get_pressed()
        way = (held[pygame.K_RIGHT] - held[pygame.K_LEFT], held[pygame.K_DOWN] - held[pygame.K_UP])
        feet += pygame.Vector2(way) * (now - before) * 0.06

        renderer.render(screen, current_time_ms=now, layers=(None, "fittings"), playback=playback)
        draw_walker(screen, feet)
        renderer.render(screen, current_time_ms=now, layers="canopy", playback=playback)
        pygame.display.flip()


if __name__ == "__main__":
    main()
