// Requests to the server.

import { parseJson, toJson } from "./json.js";

export class ServerError extends Error {
  /** @param {string} message @param {string} code */
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

/** @param {string} url @param {RequestInit} [options] */
async function send(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new ServerError("The editor's server does not answer. Is it still running?", "offline");
  });
  if (!response.ok) {
    const { error, code } = await response.json();
    throw new ServerError(error, code);
  }
  return response;
}

/** @param {string} path */
export const fileUrl = (path) => `/api/file?path=${encodeURIComponent(path)}`;

/** @returns {Promise<import("./types.js").Project>} */
export const listProject = async () => (await send("/api/project")).json();

/** @param {string} route @param {object} request @returns {Promise<any>} */
export async function post(route, request) {
  return parseJson(await (await send(route, { method: "POST", body: toJson(request) })).text());
}

/** @param {string} path */
export async function readFile(path) {
  const response = await send(fileUrl(path));
  return { text: await response.text(), version: response.headers.get("ETag") ?? "" };
}

/**
 * Fails with the code "changed-on-disk" unless the file is at `version`; "" means there is none.
 * @param {string} path @param {BodyInit} body @param {string} version
 * @returns {Promise<string>} The new version.
 */
export async function writeFile(path, body, version) {
  const headers = new Headers(version ? { "If-Match": version } : {});
  return (await (await send(fileUrl(path), { method: "PUT", body, headers })).json()).version;
}
