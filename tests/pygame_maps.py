"""Maps for the tests of tilereel.pytmx and tilereel.pyscroll."""

import numpy as np
import pygame
import pytest
from PIL import Image


@pytest.fixture
def display(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.set_mode((8, 8))
    yield
    pygame.display.quit()


def colors(surface):
    """As it looks over grey."""
    shown = pygame.Surface(surface.get_size(), 0, 32)
    shown.fill((90, 100, 110))
    shown.blit(surface, (0, 0))
    return pygame.surfarray.array3d(shown).astype(int)


def noisy_sheet():
    """Eight tiles of 8 x 8: five opaque, two cut out, and one half clear."""
    random = np.random.default_rng(1)
    sheet = random.integers(0, 255, (16, 32, 4), dtype=np.uint8)
    sheet[..., 3] = 255
    sheet[8:, 8:24, 3] = random.integers(0, 2, (8, 16)) * 255
    sheet[8:, 24:, 3] = 128
    sheet[:8:2, 8:16:3, :3] = 255, 0, 255
    return sheet


def write_rich_map(folder):
    """One of each thing that pytmx reads."""
    sheet = noisy_sheet()
    (folder / "sets").mkdir()
    files = {
        "sheet": sheet,
        "sets/keyed": sheet,
        "sets/post": sheet[:12, :6],
        "back": sheet[:8, :9],
    }
    for name, pixels in files.items():
        Image.fromarray(pixels).save(folder / f"{name}.png")
    (folder / "sets/keyed.tsx").write_text(_TILESET)
    (folder / "rich.tmx").write_text(_MAP)
    return folder / "rich.tmx"


_TILESET = """\
<tileset version="1.10" tiledversion="1.10.2" name="keyed" class="K" tilewidth="8"
  tileheight="8" tilecount="8" columns="4" objectalignment="center">
<tileoffset x="2" y="-3"/>
<properties><property name="tsp" value="1"/></properties>
<image source="keyed.png" trans="ff00ff" width="32" height="16"/>
<tile id="6" class="cls"/>
<tile id="1" type="Door" probability="0.5"><properties>
 <property name="hp" type="int" value="3"/><property name="f" type="file" value="x.ogg"/>
 </properties>
<objectgroup draworder="index" id="2"><object id="1" x="1" y="2" width="3" height="4"/>
 <object id="2" name="p" x="1" y="1"><polygon points="0,0 3,1 -1,4"/></object></objectgroup>
 </tile>
<tile id="2"><animation><frame tileid="5" duration="100"/><frame tileid="3" duration="50"/>
 </animation></tile>
<tile id="5"><properties><property name="five" value="5"/></properties></tile>
</tileset>
"""

_MAP = """\
<map version="1.10" tiledversion="1.10.2" orientation="orthogonal" renderorder="right-down"
  width="3" height="2" tilewidth="8" tileheight="8" infinite="0" backgroundcolor="#102030"
  nextlayerid="9" nextobjectid="20" class="M" compressionlevel="3" parallaxoriginx="4">
<properties><property name="title" value="12"/><property name="b" type="bool" value="true"/>
 <property name="c" type="color" value="#ff112233"/>
 <property name="gravity" type="float" value="2"/><property name="o" type="object" value="3"/>
 <property name="ml">a
b</property><property name="e" value=""/></properties>
<tileset firstgid="1" name="sheet" tilewidth="8" tileheight="8" tilecount="8" columns="4">
 <image source="sheet.png" width="32" height="16"/><tile id="7" terrain="0,0,,1"><properties>
 <property name="width" value="5"/><property name="x" value="7"/></properties></tile></tileset>
<tileset firstgid="9" source="sets/keyed.tsx"/>
<tileset firstgid="17" name="coll" tilewidth="6" tileheight="12" tilecount="2" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/><tile id="0">
 <image width="6" height="12" source="sets/post.png"/></tile><tile id="4">
 <image width="9" height="8" source="back.png" trans="00ff00"/></tile></tileset>
<objectgroup id="1" name="things" color="#ff0000" offsetx="3" offsety="1" draworder="index"
  opacity="0.5">
<object id="1" name="wall" type="wall" x="1" y="2.5" width="3" height="4" rotation="30">
 <properties><property name="strength" type="int" value="4"/></properties></object>
<object id="2" class="cc" x="1" y="2" visible="0"><point/></object>
<object id="3" name="wall" x="1" y="2" width="3" height="4"><ellipse/></object>
<object id="4" x="10" y="20" rotation="90"><polygon points="0,0 5,-2 3,4.5"/></object>
<object id="5" x="10" y="20"><polyline points="1,1 5,2"/></object>
<object id="6" gid="10" x="8" y="16" width="16" height="12"><properties>
 <property name="own" value="1"/></properties></object>
<object id="7" gid="2147483658" x="8" y="16"><properties>
 <property name="hp" type="int" value="9"/></properties></object>
<object id="8" x="8" y="16" width="30" height="10"><text wrap="1" color="#ff0000">Hi</text>
 </object>
<object id="10" gid="17" x="8" y="16" width="6" height="12"/>
<object id="11" gid="11" type="mine" x="8" y="16" width="8" height="8"/>
</objectgroup>
<imagelayer id="2" name="img" offsetx="2" repeatx="1">
 <image source="back.png" width="9" height="8" trans="010203"/></imagelayer>
<layer id="3" name="ground" width="3" height="2" class="LC" locked="1" tintcolor="#ff0000"
  parallaxx="0.5">
 <data encoding="csv">3,0,1,2147483651,11,10</data></layer>
<group id="4" name="G" offsetx="5" visible="0"><properties><property name="depth" value="1"/>
 </properties>
<layer id="5" name="roofs" width="3" height="2" opacity="0.5" offsety="2">
 <data encoding="csv">6,536870920,21,0,2147483659,1073741834</data></layer>
<group id="6" name="G2"><objectgroup id="7" name="o2">
 <object id="12" gid="4" x="0" y="8" width="8" height="8"/></objectgroup></group>
</group>
<layer id="8" name="hidden" width="3" height="2" visible="0">
 <data encoding="csv">0,0,0,0,0,7</data></layer>
</map>
"""
