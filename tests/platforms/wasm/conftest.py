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


@pytest.fixture(scope="session")
def kept_tab(browser, site):
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    tab, errors = context.new_page(), []
    tab.on("pageerror", lambda error: errors.append(error))
    tab.goto(site.home)
    yield tab, errors
    context.close()


@pytest.fixture
def tab(request, site):
    """An empty document. Fails the test if a script throws.

    A new browser context takes longer than most tests, so only one that asks for `page` gets one.
    """
    if "page" in request.fixturenames:
        page = request.getfixturevalue("page")
        page.goto(site.home)
        yield page
        return
    kept, errors = request.getfixturevalue("kept_tab")
    errors.clear()
    yield kept
    thrown = list(errors)
    kept.goto(site.home)
    assert not thrown


@pytest.fixture
def run(tab):
    """Runs the body of an async function in a page, with `tilereel` and the values in scope."""

    def evaluate(body, **values):
        start = 'const tilereel = await import("/package/src/index.js");'
        return tab.evaluate(f"async ({{{', '.join(values)}}}) => {{ {start} {body} }}", values)

    return evaluate


@pytest.fixture
def paint(run, site):
    """Runs code that has a `map`, a `painter`, and `shot(view)`, which gives a picture."""

    def evaluate(body, file=HARBOUR, kind="webgl2", size=None, options=None, **values):
        fixed = {"url": site.url(file), "kind": kind, "size": size, "options": options or {}}
        return run(PAINTING + body, background=BACKGROUND, **fixed, **values)

    return evaluate


@pytest.fixture(params=["phaser3", "phaser"])
def play(request, tab, site):
    """Runs code that has a `scene`, in which the file is loaded as "map"."""
    tab.add_script_tag(url=f"/project/node_modules/{request.param}/dist/phaser.min.js")

    def evaluate(body, file=HARBOUR, options=None, config=None, **values):
        config = {"width": 384, "height": 224, **(config or {})}
        values |= {"url": site.url(file), "options": options or {}, "config": config}
        return tab.evaluate(f"async ({{{', '.join(values)}}}) => {{ {START} {body} }}", values)

    return evaluate
