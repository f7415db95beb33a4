// Requests to the server.

import { parseJson, toJson } from "./json.js";

/** @import {Diagnostic, Project} from "./types.js" */

/** The file, the line, the cause and the hint, as far as they are known. @param {Diagnostic} fault */
export function describe({ file, line, message, hint }) {
  const place = file && file !== "request" ? `${file}${line ? `, line ${line}` : ""}: ` : "";
  return `${place}${message}${hint ? `; ${hint}` : ""}`;
}

export class ServerError extends Error {
  /** @param {Diagnostic} fault */
  constructor(fault) {
    super(describe(fault));
    this.fault = fault;
    this.code = fault.code;
  }
}

export const OFFLINE = "The editor's server does not answer. Is it still running?";

/** @param {string} url @param {RequestInit} [options] @returns {Promise<any>} */
async function send(url, options) {
  const [ok, text] = await fetch(url, options)
    .then(async (response) => /** @type {const} */ ([response.ok, await response.text()]))
    .catch(() => Promise.reject(new ServerError({ code: "offline", message: OFFLINE })));
  const reply = parseJson(text);
  if (!ok) throw new ServerError(reply.fault ?? { code: reply.code, message: reply.error });
  return reply;
}

/** @type {Map<string, string>} Each file of the project has one, which changes when it does. */
export const stamps = new Map();

/** It changes with the file, so that an image is loaded again. @param {string} path Or a route. */
export const fileUrl = (path) =>
  path.startsWith("/api/")
    ? path
    : `/api/file?path=${encodeURIComponent(path)}&stamp=${stamps.get(path) ?? ""}`;

/** @param {string} known A revision. If it is still that, the reply holds nothing else. @returns {Promise<Project>} */
export const listProject = (known) => send(`/api/project?known=${encodeURIComponent(known)}`);

/** @param {string} route @param {object} request */
export const post = (route, request) => send(route, { method: "POST", body: toJson(request) });

/**
 * Fails with the code "changed-on-disk" unless the file is at `version`; "" means there is none.
 * @param {string} path @param {BodyInit} body @param {string} version
 * @returns {Promise<string>} The new version.
 */
export async function writeFile(path, body, version) {
  const headers = new Headers(version ? { "If-Match": version } : {});
  return (await send(fileUrl(path), { method: "PUT", body, headers })).version;
}
