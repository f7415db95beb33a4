import type { Settings } from "./page.js";

/** What Emscripten makes of js/codecs/module.cpp. Only the page's module calls it. */
export default function create(settings: Settings): Promise<object>;
