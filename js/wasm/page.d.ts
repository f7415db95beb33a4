/** What Emscripten makes of js/native. */
export interface Module {
  HEAPU8: Uint8Array<ArrayBuffer>;
  /** See js/codecs/bridge.js. */
  codecs?: object;
  _tilereel_request(bytes: number): number;
  _tilereel_reply(): number;
  _tilereel_compute(address: number): number;
}

export interface Settings {
  instantiateWasm(imports: WebAssembly.Imports, use: (made: WebAssembly.Instance) => void): void;
}

export default function create(settings: Settings): Promise<Module>;
