"""The calls of each frame, whose arguments and results share one block of numbers."""

import pytest
from helpers import read, write
from web import WALK, node, pond_map

START = """
const map = await tilereel.loadMap(file);
const said = (act) => { try { act(); } catch (error) { return error.message; } };
const camera = new tilereel.Camera({ width: 64, height: 48 }, 2, { x: 8, y: 8 });
const playback = new tilereel.Playback();
const cell = { x: 2, y: 2 }, whole = { x: 0, y: 0, ...map.size };
"""
ASK_ALL = """
map.setLayer("ground", { collides: true });
const askAll = (at) => {
  const point = { x: 16 * at.x, y: 16 * at.y };
  const found = map.colliders({ ...point, width: 9, height: 9 });
  return [map.getTileAt("ground", at), map.inspect("ground", at), map.cellRect(at),
    map.cellAt(point), map.pick(point), found, found[0].shape.bounds,
    found[0].shape.transformed(point), map.getObject("start"), camera.toWorld(point),
    camera.visible, playback.position(at.x)];
};
"""


@pytest.fixture
def on_map(tmp_path):
    return lambda body, file=WALK, **values: node(START + body, tmp_path, file=file, **values)


def test_no_result_changes_with_later_calls(on_map):
    before, after, others = on_map(
        ASK_ALL
        + """const first = askAll(cell), before = JSON.stringify(first);
        map.setObject(1, { position: { x: 3, y: 4 } });
        const others = askAll({ x: 9, y: 7 });
        return [JSON.parse(before), first, others];"""
    )
    assert before == after != others


def test_the_memory_may_grow_between_calls_and_in_one(on_map):
    grew, rounds, count = on_map(
        ASK_ALL
        + """const { memory } = await import(new URL("native.js", import.meta.resolve("tilereel")));
        const sizes = [memory().length], rounds = [askAll(cell)], side = 700;
        const block = { x: 100, y: 100, width: side, height: side };
        map.getCells("ground", { ...block, width: 5000, height: 5000 });
        sizes.push(memory().length);
        rounds.push(askAll(cell));
        map.setCells("ground", block, new Uint32Array(side * side).fill(1));
        const { length } = map.colliders({ x: 1600, y: 1600, width: 1e5, height: 1e5 });
        sizes.push(memory().length);
        rounds.push(askAll(cell));
        return [sizes[0] < sizes[1] && sizes[1] < sizes[2], rounds, length];"""
    )
    assert (grew, count) == (True, 700 * 700)
    assert rounds[0] == rounds[1] == rounds[2]


def test_more_objects_than_labels_are_kept_for(on_map, tmp_path):
    document = read(file := pond_map(tmp_path))
    corners = [{"x": 0, "y": 0}, {"x": 4, "y": 0}, {"x": 0, "y": 3}]
    document["layers"][-1]["objects"] = [
        {"id": n, "name": f"o{n}", "x": n, "y": 1} | ({"polygon": corners} if n % 2 else {})
        for n in range(1, 40_001)
    ]
    wrong, last, points = on_map(
        """const wrong = map.objects.filter(({ id, name, position, shape }) =>
          name !== `o${id}` || position.x !== id || shape.outline.length !== 4 - (id % 2));
        map.setObject(39999, { rotation: 90 });
        return [wrong.length, map.objects.at(-1).name, map.getObject("o39999").points];""",
        write(file, document),
    )
    assert (wrong, last, points) == (0, "o40000", corners)


@pytest.mark.parametrize("name", ["é", "宝箱 🗝", "a\0b", "long " * 200])
def test_any_name_passes(on_map, name):
    seen = on_map(
        """const id = map.addObject("marks", { name });
        playback.trigger(name, cell, name, 5, { nextClip: name });
        playback.pause(9, { clip: name });
        const [{ layer, clip, nextClip }] = playback.triggers;
        const [ended] = map.endedClips(playback, 0, 9);
        return [map.getObject(name).id === id, map.getObject(id).name, layer, clip, nextClip,
          playback.settings[0].clip, ended.layer, ended.clip];""",
        name=name,
    )
    assert seen == [True] + [name] * 7


def test_a_tile_keeps_its_properties(on_map):
    seen = on_map(
        """const each = [{ a: { b: [1] } }, { a: { b: [2] } }, { a: true }, { a: 1 }, {}];
        return each.map((properties) => {
          map.setCell("ground", cell, { tileset: 0, tile: 3, flipD: true, properties });
          map.setCell("decks", cell, map.getTileAt("ground", cell));
          const tile = map.getTileAt("decks", cell);
          return [JSON.stringify(tile.properties), tile.flipD];
        });"""
    )
    texts = ['{"a":{"b":[1]}}', '{"a":{"b":[2]}}', '{"a":true}', '{"a":1}', "{}"]
    assert seen == [[text, True] for text in texts]


def test_a_move_is_the_same_as_any_other_change(on_map):
    moved, changed = on_map(
        """const other = map.copy();
        for (const fields of [{ position: { x: 7.5, y: 0 }, visible: false }, { rotation: 30 },
            { opacity: 0.25 }, {}]) {
          map.setObject(1, fields);
          other.setObject(1, { ...fields, name: "start" });
        }
        return [map, other].map((each) => [each.getObject(1), each.changes()]);"""
    )
    assert moved == changed
    fields = {"position": {"x": 7.5, "y": 0}, "visible": False, "rotation": 30, "opacity": 0.25}
    assert moved[0] | fields == moved[0]


REFUSED = {
    'map.getTileAt("ground", { x: 0.5, y: 0 })': "x must be a whole number",
    'map.getTileAt("ground", { x: 1 })': "y must be a finite number",
    'map.getTileAt("ground", { x: "1", y: 1 })': "x must be a finite number",
    'map.getTerrain("marks", cell)': "marks",
    'map.setCell("ground", { x: 2 ** 40, y: 0 }, 1)': "within 2^32",
    'map.setCell("ground", cell, { tileset: 0, tile: 0.5 })': "tile must be a whole number",
    'map.setCell("ground", cell, { tileset: 2 ** 40, tile: 0 })': "tileset must be within",
    "map.tileOf(9999)": "9999",
    "map.cellAt({ x: Infinity, y: 0 })": "x must be a finite number",
    "map.cellRect({ x: 0, y: 1n })": "y must be a finite number",
    "map.pick({ x: NaN, y: 0 })": "x must be a finite number",
    "map.pick(cell, { time: NaN })": "time and zoom",
    "map.pick(cell, { camera: { position: cell, zoom: 0 } })": "zoom",
    "map.pick(cell, { playback: {} })": "must be a Playback",
    "map.colliders(cell)": "width must be a finite number",
    "map.colliders(whole, { layers: 'nowhere' })": "nowhere",
    "map.endedClips(playback, 0)": "to must be a finite number",
    "map.getObject(0.5)": "id must be a whole number",
    "map.setObject(77, { position: cell })": "77",
    "map.setObject(1, { position: { x: 1e12, y: 0 } })": "within 2^31",
    "map.setObject(1, { visible: 1 })": "true or false",
    "camera.centerOn({ x: 1 })": "y must be a finite number",
    "camera.scroll({ x: 0.5, y: 0 })": "x must be a whole number",
    "new tilereel.Shape('blob', []).bounds": "kind of shape",
    "new tilereel.Shape('polygon', [{ x: 1 }]).contains(cell)": "y must be a finite number",
    "playback.pause()": "now must be a finite number",
    "playback.pause(0, { layer: 3 })": "layer must be a string",
    "playback.setSpeed(0, NaN)": "speed must be a finite number",
    "playback.trigger('ground', cell, null, 0)": "clip must be a string",
    "playback.trigger('ground', cell, 'a', 0, { after: 'stay' })": "'hold' or 'restore'",
    "playback.cancel('1')": "id must be a finite number",
    "(playback.handle, playback.dispose(), playback.position(0))": "disposed",
}


def test_a_bad_argument_is_named_and_the_next_call_works(on_map):
    acts = ", ".join(f"() => {call}" for call in REFUSED)
    rows, unchanged = on_map(
        f"""const before = JSON.stringify([map.changes(), camera]);
        const rows = [{acts}].map((act) => [said(act) ?? "", map.cellRect(cell).x]);
        return [rows, before === JSON.stringify([map.changes(), camera])];"""
    )
    said = {call: text for call, (text, _) in zip(REFUSED, rows, strict=True)}
    assert {call: text for call, text in said.items() if REFUSED[call] not in text} == {}
    assert {x for _, x in rows} == {32}
    assert unchanged
