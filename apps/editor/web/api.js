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

export const OFFLINE =
  "The editor's server does not answer. Is it still running? " +
  "If you restarted it on the same port, open its new address in another tab.";

/** The server's secret. It stays in the page's address, so that reloading works. */
let token = new URLSearchParams(location.search).get("token") ?? "";

/** @param {string} url Of this server. */
export function withToken(url) {
  const [path, query] = url.split("?");
  const fields = new URLSearchParams(query);
  fields.set("token", token);
  return `${path}?${fields}`;
}

// A restarted server has a new token. A new tab gives it to the older ones, so that they can save.
const tabs = new BroadcastChannel("token");
tabs.postMessage(token);
tabs.addEventListener("message", ({ data }) => {
  token = data;
  history.replaceState(null, "", withToken(location.pathname));
});

/** @param {string} url @param {RequestInit} [options] */
async function fetchBytes(url, options) {
  const offline = () => Promise.reject(new ServerError({ code: "offline", message: OFFLINE }));
  const headers = new Headers(options?.headers);
  headers.set("Authorization", `Bearer ${token}`);
  const response = await fetch(url, { ...options, headers }).catch(offline);
  const body = await (response.status === 401 ? offline() : response.arrayBuffer().catch(offline));
  if (response.ok) return new Uint8Array(body);
  const { fault, code, error } = parseJson(new TextDecoder().decode(body));
  throw new ServerError(fault ?? { code, message: error });
}

/** @param {string} url @param {RequestInit} [options] @returns {Promise<any>} */
const send = async (url, options) =>
  parseJson(new TextDecoder().decode(await fetchBytes(url, options)));

/** @type {Map<string, string>} Each file of the project has one, which changes when it does. */
export const stamps = new Map();

/** It changes with the file. @param {string} path */
export const fileUrl = (path) =>
  withToken(`/api/file?path=${encodeURIComponent(path)}&stamp=${stamps.get(path) ?? ""}`);

/** @param {string} known A revision. If it is still that, the reply holds nothing else. @returns {Promise<Project>} */
export const listProject = (known) => send(`/api/project?known=${encodeURIComponent(known)}`);

/** @param {string} route @param {object} request */
export const post = (route, request) => send(route, { method: "POST", body: toJson(request) });
/** @param {string} route @param {object} request */
export const postForBytes = (route, request) =>
  fetchBytes(route, { method: "POST", body: toJson(request) });

/**
 * Fails with the code "changed-on-disk" unless the file is at `version`; "" means there is none.
 * @param {string} path @param {BodyInit} body @param {string} version
 * @returns {Promise<string>} The new version.
 */
export async function writeFile(path, body, version) {
  const headers = new Headers(version ? { "If-Match": version } : {});
  return (await send(fileUrl(path), { method: "PUT", body, headers })).version;
}
