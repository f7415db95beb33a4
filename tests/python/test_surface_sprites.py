"""Every kind of 32-bit Surface, as a sprite, looks as pygame would blit it."""

from itertools import product

import numpy as np
import pygame
import pytest
from helpers import HARBOUR
from pygame_maps import colors, noisy_sheet
from tilereel import Sprite, TileLayerRenderer, load_map

PIXELS = noisy_sheet().tolist()
MASKS = {
    "bgra": (0xFF0000, 0xFF00, 0xFF, 0xFF000000),
    "rgba": (0xFF, 0xFF00, 0xFF0000, 0xFF000000),
    "bgrx": (0xFF0000, 0xFF00, 0xFF, 0),
    "rgbx": (0xFF, 0xFF00, 0xFF0000, 0),
}


@pytest.mark.parametrize("layout", MASKS)
def test_keys_and_alphas(layout):
    renderer, masks = TileLayerRenderer(load_map(HARBOUR)), MASKS[layout]
    for key, alpha, flags in product((None, (9, 8, 7)), (255, 90, 0, None), (0, pygame.RLEACCEL)):
        sheet = pygame.Surface((32, 16), pygame.SRCALPHA if masks[3] else 0, 32, masks)
        for x, y in product(range(32), range(16)):
            sheet.set_at((x, y), PIXELS[y][x])
        sheet.fill((9, 8, 7), (6, 6, 4, 4))
        sheet.fill((7, 8, 9), (10, 6, 2, 4))
        image = sheet if flags else sheet.subsurface(3, 2, 27, 13)
        image.set_colorkey(key, flags)
        image.set_alpha(alpha)
        ours, theirs = (pygame.Surface((40, 20), 0, 32) for _ in range(2))
        renderer.render(theirs, current_time_ms=0)
        theirs.blit(image, (2, 1))
        renderer.render(ours, current_time_ms=0, sprites=[Sprite(image, 2, 1)])
        assert np.abs(colors(ours) - colors(theirs)).max() <= 3, (key, alpha, flags)
        assert not image.get_locked()
