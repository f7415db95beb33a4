// js/native/loading.cpp says which files a map needs, and this fetches them.

import { TileMap } from "./map.js";
import { Handle, TilereelError, call, fetchCodecs, memory, ready, withCodecs } from "./native.js";
import { TiledWorld } from "./world.js";

/** @import { LoadOptions } from "./types.js" */

/**
 * A file's bytes, or null if there is no such file. Some servers answer for that with a page, and
 * some, such as S3, with 403.
 * @param {URL} url @param {(url: URL) => Promise<Response>} get
 */
async function bytesAt(url, get) {
  try {
    const reply = await get(url);
    const isPage = reply.headers.get("Content-Type")?.startsWith("text/html");
    if ([403, 404, 410].includes(reply.status) || (reply.ok && isPage)) return null;
    if (!reply.ok) throw new Error(`the server answered ${reply.status}`);
    return new Uint8Array(await reply.arrayBuffer());
  } catch (error) {
    const [code, file] = ["cannot-read", url.href];
    const message = `cannot fetch the file: ${error instanceof Error ? error.message : error}`;
    const line = `${file}: error: ${message} [${code}]`;
    throw new TilereelError(line, { severity: "error", code, file, message });
  }
}

/** The C++ knows files by their paths. These are the paths of URLs, with no escapes. */
class Addresses {
  /** Those that the caller gave, which may have a query, or be on another server. @type {Map<string, URL>} */
  #given = new Map();

  /** @param {URL} home */
  constructor(home) {
    this.home = home;
  }

  /** @param {URL} url */
  pathOf(url) {
    // Unlike decodeURIComponent, this lets a lone "%" stand.
    const path = new URLSearchParams(`p=${url.pathname.replace(/[+&]/g, encodeURIComponent)}`).get(
      "p",
    );
    const tidy = `/${path}`.replace(/\/+/g, "/");
    this.#given.set(tidy, url);
    return tidy;
  }

  /** @param {string} path */
  urlOf(path) {
    const escaped = path.replace(/^\/*/, "/").split("/").map(encodeURIComponent).join("/");
    return this.#given.get(path) ?? new URL(escaped, this.home);
  }

  get paths() {
    return [...this.#given.keys()];
  }
}

/**
 * Makes a call of js/native/loading.cpp again and again, and fetches whatever it lacks in between.
 * @template T
 * @param {(path: string) => Promise<Uint8Array | null>} get
 * @param {string[]} paths Those that it surely needs.
 * @param {string} name @param {object} request
 * @param {(reply: any) => T} finish
 */
async function supply(get, paths, name, request, finish) {
  const getAll = (/** @type {string[]} */ wanted) =>
    Promise.all(wanted.map(async (path) => ({ path, bytes: await get(path) })));
  let [files] = await Promise.all([getAll(paths), ready()]);
  const download = new Handle(call("download.new"));
  let codecs;
  try {
    for (;;) {
      for (const { path, bytes } of files) {
        const room = download.call("download.add", { path, bytes: bytes?.length });
        if (bytes) memory().set(bytes, room);
      }
      /** @type {any} */
      const reply = withCodecs(codecs, () => download.call(name, request));
      if (!reply.wanted) return finish(reply);
      [files, codecs] = await Promise.all([
        getAll(reply.wanted),
        reply.wantsCodecs ? fetchCodecs() : codecs,
      ]);
    }
  } finally {
    download.release();
  }
}

/** @param {string | URL} url @param {LoadOptions} options */
function requestsFor(url, { fetch: get = fetch, headers }) {
  const base = globalThis.document?.baseURI ?? globalThis.location?.href;
  const addresses = new Addresses(new URL(url, base));
  const pathOf = (/** @type {string | URL} */ each) => addresses.pathOf(new URL(each, base));
  const getter = (/** @type {RequestInit} */ init) => (/** @type {string} */ each) =>
    bytesAt(addresses.urlOf(each), async (address) => {
      if (headers && address.origin === addresses.home.origin) {
        // A redirect would carry the headers along, and a page is not told where it leads.
        const reply = await get(address, { ...init, headers, redirect: "manual" });
        const isRedirect = reply.type === "opaqueredirect" || Math.floor(reply.status / 100) === 3;
        if (!isRedirect) return reply;
      }
      return get(address, init);
    });

  return { addresses, path: pathOf(url), pathOf, getter };
}

/**
 * Fetches a clip map or a Tiled map, with its tilesets, sheets and sidecars.
 * @param {string | URL} url @param {LoadOptions} [options]
 */
export async function loadMap(url, { fetch, headers, clips, project, ...options } = {}) {
  const { addresses, path, pathOf, getter } = requestsFor(url, { fetch, headers });
  const named = { clips: clips?.map(pathOf), project: project ? pathOf(project) : "" };
  /** @type {import("./map.js").Home} */
  const home = {
    reload: (map, done) =>
      supply(getter({ cache: "no-cache" }), [], "download.reload", { map }, done),
  };
  const request = { path, options: { ...options, ...named } };
  const open = (/** @type {{map: number}} */ { map }) => new TileMap(map, home);
  return supply(getter({}), addresses.paths, "download.open", request, open);
}

/**
 * Fetches a Tiled world that lists its maps.
 * @param {string | URL} url @param {Pick<LoadOptions, "fetch" | "headers">} options
 */
export async function loadTiledWorld(url, options = {}) {
  const { addresses, path, getter } = requestsFor(url, options);
  const open = (/** @type {any} */ facts) =>
    new TiledWorld(facts, (file) => addresses.urlOf(file).href);
  return supply(getter({}), [path], "download.world", { path }, open);
}
