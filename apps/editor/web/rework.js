// Edits of the state that the library carries out.

import { ServerError, post } from "./api.js";
import { refuse } from "./controls.js";
import { sentence } from "./findings.js";
import { attempt, change, files, pending, rewrite, ui, work } from "./store.js";
import { tidyState } from "./tidy-state.js";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** A fault of the state is a result, in `fault`. @param {string} route @param {object} request */
export const askAboutState = (route, request) =>
  post(route, { path: files.state.path, state: work.state, ...request }).catch((error) => {
    if (!(error instanceof ServerError) || error.code === "offline") throw error;
    return { fault: error.fault };
  });

/**
 * Replaces the state with the server's reply. These go one at a time, and none loses an edit that
 * is made meanwhile.
 * @param {string} route @param {() => object} request @param {(reply: any) => unknown} done
 */
export function rework(route, request, done) {
  const { path } = files.state;
  const sheets = () => JSON.stringify(work.state.tilesets.map(({ filename }) => filename));
  const run = async () => {
    const meant = sheets();
    while (path === files.state.path && meant === sheets()) {
      const sent = JSON.stringify(work.state);
      const reply = await askAboutState(route, request());
      if (path !== files.state.path || sent !== JSON.stringify(work.state)) continue;
      if (reply.fault) return refuse(sentence(reply.fault));
      Object.assign(ui, { pick: null, selection: [] });
      // Undo must know which version of the image the earlier picks were made on.
      if (reply.from) rewrite(({ art }) => (art[reply.image] ??= reply.from));
      change(() => {
        work.state = tidyState(reply.state, path);
        if (reply.to) work.art[reply.image] = reply.to;
      });
      return done(reply);
    }
  };
  return pending((queue = queue.then(() => attempt(run))));
}
