"""The container for PixiJS 8, beside a Sprite of PixiJS's own, which must look the same."""

import pytest
from helpers import assert_alike, pixels, render
from web import picture, sheet_map

BESIDE_A_SPRITE = """
const PIXI = await import("/project/node_modules/pixi.js/dist/pixi.min.mjs");
const { mapContainer } = await import("/package/src/pixi.js");
const app = new PIXI.Application();
const settings = { width: 240, height: 220, background: "#204060", autoStart: false };
await app.init({ ...settings, preference: "webgl", preferWebGLVersion: version });
const texture = await PIXI.Assets.load({ src: still, data: { scaleMode: "nearest" } });
return [mapContainer(PIXI, await tilereel.loadMap(url)), new PIXI.Sprite(texture)].map((it) => {
  const dot = (x) => Object.assign(new PIXI.Sprite(texture), { x, y: 200 });
  const outer = new PIXI.Container({ children: [it] });
  app.stage.addChild(dot(-50), outer, dot(190));
  eval(change);
  app.render();
  app.render();
  const drawn = app.canvas.toDataURL();
  for (const each of app.stage.removeChildren()) each.destroy({ children: true });
  return drawn;
});"""
NEGATIVE = "const filter = new PIXI.ColorMatrixFilter(); filter.negative();"
CHANGES = {
    "stage": "app.stage.position.set(-30, 12); app.stage.scale.set(2); it.x = 9",
    "turned": "outer.position.set(220, 5); outer.angle = 90; outer.isRenderGroup = true",
    "colours": "outer.alpha = 0.5; it.tint = 0x80ff40; app.stage.alpha = 0.9",
    "blended": 'it.blendMode = "add"',
    "filter": NEGATIVE + "outer.filters = [filter]; it.position.set(25, 14)",
    "mask": "it.mask = outer.addChild(new PIXI.Graphics().rect(20, 30, 70, 90).fill())",
    "cached": "it.position.set(25, 14); outer.cacheAsTexture(true)",
}


@pytest.mark.parametrize(("name", "version"), [*((name, 2) for name in CHANGES), ("filter", 1)])
def test_it_looks_like_a_sprite(name, version, run, site, tmp_path):
    file = sheet_map(tmp_path, "png")
    untouched = render(file, tmp_path)
    untouched.save(still := tmp_path / "still.png")
    values = {"url": site.url(file), "still": site.url(still), "version": version}
    ours, theirs = map(picture, run(BESIDE_A_SPRITE, change=CHANGES[name], **values))
    assert (pixels(theirs)[:192, :192] != pixels(untouched)).any(axis=2).mean() > 0.1
    assert_alike(ours, theirs, 3)
