import pytest
from helpers import HARBOUR
from web import BACKGROUND, serving

PAINTING = """
const map = await tilereel.loadMap(url, options);
const canvas = Object.assign(document.createElement("canvas"), size ?? map.size);
const context = canvas.getContext(kind, { antialias: false });
const painter = new tilereel.Painter(map, context);
const shot = (view) => (painter.draw({ background, ...view }), canvas.toDataURL());
"""
START = """
const { start, shot, tilereel } = await import("/project/tests/platforms/wasm/game.js");
const scene = await start(config, [["map", url, options]]);
const camera = scene.cameras.main;
"""


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("site"), tmp_path_factory.getbasetemp()) as server:
        yield server


@pytest.fixture
def run(page, site):
    """Runs the body of an async function in a page, with `tilereel` and the values in scope."""
    page.goto(site.home)

    def evaluate(body, **values):
        start = 'const tilereel = await import("/package/src/index.js");'
        return page.evaluate(f"async ({{{', '.join(values)}}}) => {{ {start} {body} }}", values)

    return evaluate


@pytest.fixture
def paint(run, site):
    """Runs code that has a `map`, a `painter`, and `shot(view)`, which gives a picture."""

    def evaluate(body, file=HARBOUR, kind="webgl2", size=None, options=None, **values):
        fixed = {"url": site.url(file), "kind": kind, "size": size, "options": options or {}}
        return run(PAINTING + body, background=BACKGROUND, **fixed, **values)

    return evaluate


@pytest.fixture(params=["phaser3", "phaser"])
def play(request, page, site):
    """Runs code that has a `scene`, in which the file is loaded as "map"."""
    page.goto(site.home)
    page.add_script_tag(url=f"/project/node_modules/{request.param}/dist/phaser.min.js")

    def evaluate(body, file=HARBOUR, options=None, config=None, **values):
        config = {"width": 384, "height": 224, **(config or {})}
        values |= {"url": site.url(file), "options": options or {}, "config": config}
        return page.evaluate(f"async ({{{', '.join(values)}}}) => {{ {START} {body} }}", values)

    return evaluate
