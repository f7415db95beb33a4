// Carries bytes between page.wasm and codecs.wasm, for page_side.cpp. Emscripten links it into the
// page's glue. js/src/native.js sets Module.codecs.
/* global addToLibrary, Module, HEAPU8 */

addToLibrary({
  bridge_run: (job, input, bytes) => {
    const { codecs } = Module;
    if (!codecs) return 0;
    const room = codecs._codecs_input(bytes) >>> 0;
    codecs.HEAPU8.set(new Uint8Array(HEAPU8.buffer, input >>> 0, bytes), room);
    return codecs._codecs_run(job);
  },
  bridge_copy: (from, bytes, into) => {
    HEAPU8.set(new Uint8Array(Module.codecs.HEAPU8.buffer, from >>> 0, bytes >>> 0), into >>> 0);
  },
});
