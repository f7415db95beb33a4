// The current clip: its frames, its options, and where it is used.

import { addClip, copyClipTo, currentEntry, deleteClip, listed, renameClip } from "./clip-edits.js";
import { clipPreview, clipSheet, framePick, framePlaces, playedClip } from "./clip-sheets.js";
import {
  button,
  checkbox,
  choice,
  heading,
  note,
  row,
  shortList,
  textField,
  warningList,
} from "./controls.js";
import { currentScene, follow, openMap, unsavedWork } from "./documents.js";
import { h } from "./dom.js";
import { frameStrip, moveItem } from "./frame-strip.js";
import { pickButton } from "./sheet-view.js";
import { change, show, ui } from "./store.js";

/** @import {Clip} from "./types.js" */

const MODES = [
  ["default", "Together"],
  ["random_start_times", "At any frame"],
  ["random_time_offset", "At any time"],
];
const DIRECTIONS = [
  ["forward", "Forward"],
  ["reverse", "Reverse"],
  ["ping_pong", "Ping-pong"],
];

follow(
  "/api/uses",
  () =>
    ui.view === "clips" && currentEntry()
      ? { sidecar: ui.sidecar, clip: ui.clip, ...unsavedWork() }
      : null,
  (reply, { sidecar, clip }) => show({ uses: { ...reply, sidecar, clip } }),
  () => show({ uses: null }),
);

/** @param {string} text */
const warning = (text) => h("p", { class: "warning" }, text);

function usesList() {
  const { uses } = ui;
  if (uses?.sidecar !== ui.sidecar || uses.clip !== ui.clip)
    return [note("Looking through the maps…")];
  const link = (/** @type {string} */ map) =>
    row(button(map, () => openMap(map), { class: "item", title: map }));
  const without = uses.without.map(({ map, sidecar }) =>
    h(
      "div",
      { class: "card" },
      warning(`${map} paints the same tile, but does not get this clip.`),
      button("Give it a copy", () => copyClipTo(sidecar), { title: `Into ${sidecar}` }),
    ),
  );
  return [
    ...shortList(uses.maps.map(link)),
    !uses.maps.length && note("No map plays it. Click a tile of the map to give it this clip."),
    uses.holders.length > 0 && note(`It is named in ${listed(uses.holders)}.`),
    ...shortList(without),
    uses.rivals.length > 0 &&
      note(`Other maps with that tileset get a clip of this name from ${listed(uses.rivals)}.`),
  ];
}

/** @param {string} name */
function clipFaults(name) {
  const played = playedClip(ui.clip);
  const frames = currentEntry()?.clip.frames ?? [];
  const ofFrames = (played?.frames ?? []).flatMap(({ sheet, fault }, at) => {
    if (fault) return warning(`Frame ${at + 1} is skipped: ${fault}.`);
    if (sheet !== null || !currentScene()) return [];
    return warning(`Frame ${at + 1} is from ${frames[at]?.sheet}, which this map does not have.`);
  });
  const others = (currentScene()?.warnings ?? []).filter(
    ({ file, clip, code }) =>
      file === ui.sidecar &&
      clip === name &&
      !["bad-frame", "unknown-sheet", "empty-clip"].includes(code),
  );
  return [
    played?.isHidden && warning("Another clip in this sidecar has this name, and plays instead."),
    ...shortList(ofFrames),
    ...warningList(others.map(({ code, message, hint }) => ({ code, message, hint }))),
  ];
}

/** @param {Clip} clip */
function strip(clip) {
  const usual = ui.played?.usualDuration;
  /** @param {number} at @param {number | null} duration */
  const retime = (at, duration) => {
    if (!clip.frames[at]?.sheet)
      return show({ notice: { text: `Frame ${at + 1} has no tile. Remove it.` } });
    change(() => (clip.frames[at].duration_ms = duration ?? usual));
  };
  return frameStrip({
    owner: "clip",
    frames: framePlaces().map((place, at) => ({
      ...place,
      duration: clip.frames[at]?.duration_ms,
      effective: usual,
    })),
    retime,
    remove: (at) => change(() => clip.frames.splice(at, 1)),
    move: (from, to) => change(() => moveItem(clip.frames, from, to)),
  });
}

/** A value that is not one of the choices shows as what the server takes it for. @param {Clip} clip */
function options(clip) {
  const played = playedClip(ui.clip);
  const set = (/** @type {Partial<Clip>} */ changes) => change(() => Object.assign(clip, changes));
  const option = (
    /** @type {string} */ label,
    /** @type {"mode" | "direction"} */ key,
    /** @type {string[][]} */ choices,
  ) => {
    const value =
      choices.find(([word]) => word === clip[key])?.[0] ?? played?.[key] ?? choices[0][0];
    return choice(label, value, choices, (word) => set({ [key]: word }));
  };
  const loop = typeof clip.loop === "boolean" ? clip.loop : (played?.loop ?? true);
  return [
    row(option("Cells start", "mode", MODES), option("Direction", "direction", DIRECTIONS)),
    checkbox("Loop", loop, (on) => set({ loop: on })),
  ];
}

export function clipCard() {
  const entry = currentEntry();
  if (!entry) return [];
  const { name, clip } = entry;
  const duplicate = () => change(() => addClip(name, structuredClone(clip)));
  const body = Array.isArray(clip?.frames)
    ? [
        strip(clip),
        ...options(clip),
        row(
          pickButton("Pick frames", framePick, { disabled: !clipSheet() }),
          button("Duplicate", duplicate),
          button("Delete", deleteClip),
        ),
        ...clipFaults(name),
      ]
    : [
        warning("This is not a clip, since it has no list of frames."),
        row(button("Delete", deleteClip)),
      ];
  return [
    h(
      "section",
      { class: "card" },
      row(clipPreview(ui.clip), textField("Clip name", name, renameClip)),
      body,
    ),
    h("section", { class: "stack", "aria-label": "Used in" }, heading("Used in"), usesList()),
  ];
}
