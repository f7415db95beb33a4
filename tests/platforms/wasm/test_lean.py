"""A page has its own small functions for numbers and messages. They must agree with Node's."""

import gzip
import json
import random
from base64 import b64encode

from helpers import read, write
from web import node, pond_map

DESCRIBING = """
const map = await tilereel.loadMap(url);
const said = (act) => { try { act(); } catch (error) { return error.message; } };
const cell = { x: 0, y: 0 };
return JSON.stringify([map.properties, map.warnings.map((each) => each.message),
  [...map.getCells("ground", { ...cell, ...map.cells })],
  said(() => map.setCells("ground", { ...cell, width: 10, height: 200 }, [])),
  said(() => map.removeObject(-(2 ** 53))), said(() => map.setCell("things", cell, 1))]);
"""


def assert_agree(run, site, file):
    in_page = json.loads(run(DESCRIBING, url=site.url(file)), parse_int=float)
    assert in_page == json.loads(node(DESCRIBING, file.parent, url=site.url(file)), parse_int=float)
    return in_page


def test_numbers_in_json_and_a_gzipped_layer(run, site, tmp_path):
    document, dice = read(file := pond_map(tmp_path)), random.Random(1)
    numbers = [round(dice.uniform(-1e4, 1e4), dice.randrange(17)) for _ in range(500)]
    numbers += [dice.random() * 10.0 ** dice.randrange(-320, 300) for _ in range(500)]
    properties = {str(index): number for index, number in enumerate(numbers)} | {"\x01": "\x1f"}
    document["properties"] = [{"name": name, "value": each} for name, each in properties.items()]
    gids = [dice.randrange(17) for _ in range(96)]
    data = b64encode(gzip.compress(b"".join(gid.to_bytes(4, "little") for gid in gids))).decode()
    document["layers"][0].update(data=data, encoding="base64", compression="gzip")
    assert assert_agree(run, site, write(file, document))[:3] == [properties, [], gids]


def test_whatever_xml_has_for_a_number(run, site, tmp_path):
    texts = "1. .5 -.5 +2.5 +-1 --1 - . 1.2.3 1e 1e+3 1E-3 e5 0x10 1e999 1e-999 Infinity nan 007"
    texts += " 1,5 1_0 999999999999999.9 0.000000000000001 9007199254740993 é"
    items = "".join(
        f'<property name="{index}" type="float" value="{text}"/>'
        for index, text in enumerate([*texts.split(), " 4.5 ", "4 5", ""])
    )
    (file := tmp_path / "map.tmx").write_text(
        f"""<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <properties>{items}</properties><objectgroup name="things"/>
        <layer name="ground" width="1" height="1"><data encoding="csv">0</data></layer></map>"""
    )
    properties = assert_agree(run, site, file)[0]
    assert [properties[str(index)] for index in range(4)] == [1, 0.5, -0.5, 2.5]
