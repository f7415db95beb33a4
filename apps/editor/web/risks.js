// What a save would do to animations that the user has not touched, and what they have agreed to.

import { post } from "./api.js";
import { listed } from "./controls.js";
import { unsavedWork } from "./documents.js";
import { work } from "./store.js";

/** @import {Risk} from "./types.js" */

/** @type {Risk[]} Those that the next save takes without asking. */
export const agreed = [];

/** The risks of the work as it would be after `edit`, which may change only the sidecars. @param {(sidecars: typeof work.sidecars) => unknown} edit @returns {Promise<Risk[]>} */
export async function risksAfter(edit) {
  const { sidecars } = work;
  const ask = () => post("/api/foresee", unsavedWork());
  const before = ask();
  work.sidecars = structuredClone(sidecars);
  let after;
  try {
    edit(work.sidecars);
    after = ask();
  } finally {
    work.sidecars = sidecars;
  }
  const [old, all] = await Promise.all([before, after]);
  const seen = new Set(old.risks.map((/** @type {Risk} */ risk) => JSON.stringify(risk)));
  return all.risks.filter((/** @type {Risk} */ risk) => !seen.has(JSON.stringify(risk)));
}

/** One sentence for each clip and kind. @param {Risk[]} risks */
export function riskSentences(risks) {
  const sentences = risks.map(({ kind, clip }) => {
    const alike = risks.filter((risk) => risk.kind === kind && risk.clip === clip);
    const paths = listed(alike.map(({ path }) => path));
    return kind === "stops"
      ? `Tiles that name “${clip}” would stop playing it in ${paths}.`
      : `What cannot be read may need “${clip}” as it is: ${paths}.`;
  });
  return [...new Set(sentences)];
}
