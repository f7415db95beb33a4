// The Generate view: settings, the map that they give, and its files.

import { post } from "./api.js";
import {
  button,
  checkbox,
  heading,
  note,
  numberField,
  row,
  textField,
  warningList,
} from "./controls.js";
import { refreshProject } from "./documents.js";
import { h } from "./dom.js";
import { attempt, files, refresh, show, work } from "./store.js";

/** @import {Diagnostic, Scene} from "./types.js" */

const settings = {
  name: "map",
  seed: 1,
  width: 0,
  height: 0,
  variations: 10,
  entrance: 3,
  path: 1,
  border: true,
  extrude: false,
};

export const generated = {
  busy: false,
  /** @type {Scene | null} */
  scene: null,
  /** @type {{name: string, downloadUrl: string}[]} */
  files: [],
  /** @type {{name: string, cells: number, dropped: string}[]} */
  animations: [],
  /** @type {Diagnostic[]} */
  warnings: [],
};

/** @param {Partial<typeof settings>} changes */
function set(changes) {
  Object.assign(settings, changes);
  refresh();
}

async function generate() {
  const { sessionId, tilesets, globalTileOptions } = work.state;
  const hasPath =
    tilesets.some(({ tileOptions }) => typeof tileOptions.pathTile === "number") ||
    !!globalTileOptions;
  const reply = await post("/generate", {
    path: files.state.path,
    sessionId: /[a-z\d]/i.test(sessionId ?? "") ? sessionId : "session",
    tilesets,
    globalTileOptions,
    mapName: settings.name,
    seed: settings.seed,
    extrude: Number(settings.extrude),
    config: {
      mapSize: { mapWidth: settings.width, mapHeight: settings.height },
      variableTilesPercentage: settings.variations,
      mainPathSize: hasPath ? settings.entrance : 0,
      pathSize: settings.path,
      blockMapBorder: settings.border,
    },
  });
  Object.assign(generated, reply, { scene: await post("/api/scene", { path: reply.map }) });
  await refreshProject();
}

async function run() {
  generated.busy = true;
  show({ notice: null });
  await attempt(generate);
  generated.busy = false;
  refresh();
}

export function generateSettings() {
  /** @param {string} label @param {"seed" | "width" | "height" | "variations" | "entrance" | "path"} key */
  const number = (label, key, props = {}) =>
    numberField(
      label,
      settings[key] || ("placeholder" in props ? null : 0),
      (value) => set({ [key]: value ?? 0 }),
      props,
    );
  const disabled = generated.busy || !work.state.tilesets.length;
  const another = () => {
    settings.seed = Math.floor(Math.random() * 1e6);
    return run();
  };
  return [
    textField("Map name", settings.name, (name) => set({ name: name || "map" })),
    number("Seed", "seed"),
    row(
      number("Width", "width", { placeholder: "auto" }),
      number("Height", "height", { placeholder: "auto" }),
    ),
    row(number("Entrance width", "entrance"), number("Path size", "path", { max: 32 })),
    number("Ground variations, %", "variations", { max: 100 }),
    checkbox("Block the border", settings.border, (border) => set({ border })),
    checkbox("Extrude tiles, against seams", settings.extrude, (extrude) => set({ extrude })),
    button("Generate map", run, { class: "primary", disabled }),
    button("Try another seed", another, { disabled }),
  ];
}

export function generateResults() {
  if (!generated.scene)
    return [note("The report on each animation, and the map's files, will be listed here.")];
  const reports = generated.animations.map(({ name, cells, dropped }) =>
    h(
      "p",
      { class: dropped ? "warning" : "" },
      `${name}: ${dropped ? `dropped, as ${dropped}` : `plays on ${cells} ${cells === 1 ? "cell" : "cells"}`}`,
    ),
  );
  const links = generated.files.map(({ name, downloadUrl }) =>
    h("a", { href: downloadUrl, download: name.replace(/^.*\//, "") }, name),
  );
  return [
    ...warningList(generated.warnings.filter(({ code }) => code !== "dropped-animation")),
    heading("For your game"),
    ...links.filter((link) => link.textContent?.startsWith("generated/")),
    heading("Animations"),
    ...(reports.length ? reports : [note("There are none.")]),
    heading("For other tools"),
    ...links.filter((link) => !link.textContent?.startsWith("generated/")),
  ];
}
