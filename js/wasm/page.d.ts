/** What Emscripten makes of js/native. */
export interface Module {
  HEAPU8: Uint8Array<ArrayBuffer>;
  HEAPF64: Float64Array<ArrayBuffer>;
  /** See js/codecs/bridge.js. */
  codecs?: object;
  _tilereel_request(bytes: number): number;
  _tilereel_reply(): number;
  _tilereel_compute(address: number): number;
  _tilereel_origin(position: number, zoom: number): number;
  _tilereel_poses(map: number): number;
}

export default function create(): Promise<Module>;
