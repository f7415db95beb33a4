// The settings of the Generate view. They are saved in the state, where `build` finds them.

import { setKey } from "./cards.js";
import { button, checkbox, heading, numberField, refuse, row, textField } from "./controls.js";
import { LABELS } from "./findings.js";
import { change, ui, work } from "./store.js";

/** @import {Props} from "./dom.js" */
/** @typedef {{mapName: string, mapTitle?: string}} MapEntry */

export const FIRST_SEED = 1;

const config = () => work.state.tilereel?.config ?? {};
const usual = () => ui.analysis.usual?.config ?? {};

/** Objects that are left empty go too. @param {Record<string, any>} owner @param {string[]} keys @param {unknown} value */
function put(owner, [key, ...rest], value) {
  if (!rest.length) return setKey(owner, key, value);
  const inner = { ...owner[key] };
  put(inner, rest, value);
  setKey(owner, key, Object.keys(inner).length ? inner : null);
}

/** @param {...string} keys The way to a setting. */
export const setter =
  (...keys) =>
  (/** @type {unknown} */ value) =>
    change(() => put(work.state, ["tilereel", ...keys], value));

function mapFields() {
  const saved = config().mapsInformation;
  /** @type {MapEntry[]} */
  const maps = (saved?.[0] ? [...saved] : (usual().mapsInformation ?? [])).map(Object);
  const save = setter("config", "mapsInformation");
  const add = () => {
    let number = maps.length + 1;
    while (maps.some(({ mapName }) => mapName === `map-${number}`)) number += 1;
    save([...maps, { mapName: `map-${number}`, mapTitle: `Map ${number}` }]);
  };
  const rows = maps.map((map, index) => {
    /** @param {keyof MapEntry} key @param {string} short */
    const field = (key, short) =>
      textField(index ? `${short} ${index + 1}` : LABELS[key], map[key], (text) => {
        if (text || key === "mapTitle") save(maps.with(index, { ...map, [key]: text }));
        else refuse("A map needs a name, which is that of its file.");
      });
    const remove = () => save(maps.toSpliced(index, 1));
    return row(
      field("mapName", "Name"),
      field("mapTitle", "Title"),
      maps.length > 1 && button("×", remove, { "aria-label": `Remove ${map.mapName}` }),
    );
  });
  return [...rows, button("Add another map", add, { disabled: !maps.length })];
}

export function settingFields() {
  const { seed, extrude } = work.state.tilereel ?? {};
  /** @param {string} key @param {Props} props */
  const number = (key, props = {}, label = LABELS[key]) =>
    numberField(label, config()[key], setter("config", key), {
      placeholder: usual()[key],
      ...props,
    });
  const side = (/** @type {string} */ key) =>
    numberField(LABELS[key], config().mapSize?.[key] || null, setter("config", "mapSize", key), {
      min: 1,
      placeholder: "auto",
    });
  return [
    numberField("Seed", seed, setter("seed"), {
      max: Number.MAX_SAFE_INTEGER,
      placeholder: FIRST_SEED,
    }),
    row(side("mapWidth"), side("mapHeight")),
    row(number("mainPathSize"), number("pathSize", { min: 1, max: 32 })),
    number("variableTilesPercentage", { max: 100 }, "Ground variations, %"),
    checkbox(
      LABELS.blockMapBorder,
      config().blockMapBorder ?? usual().blockMapBorder,
      setter("config", "blockMapBorder"),
    ),
    checkbox("Extrude tiles, against seams", extrude, (on) => setter("extrude")(on ? 1 : null)),
    heading("Maps"),
    ...mapFields(),
  ];
}
