// Shortens the scripts that a page fetches, in a copy of js/. Each gets a source map.
//
// usage: node scripts/minify.js FOLDER

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { argv } from "node:process";
import { minify } from "terser";

for (const folder of ["src", "wasm"].map((name) => join(argv[2], name))) {
  for (const path of readdirSync(folder, { recursive: true })) {
    if (!path.endsWith(".js")) continue;
    const [file, name] = [join(folder, path), basename(path)];
    const { code, map } = await minify(
      { [name]: readFileSync(file, "utf8") },
      {
        module: true,
        compress: false, // Bundlers must still recognise each new URL().
        keep_classnames: true,
        keep_fnames: true,
        sourceMap: { url: `${name}.map`, includeSources: true },
      },
    );
    writeFileSync(file, code);
    writeFileSync(`${file}.map`, map);
  }
}
