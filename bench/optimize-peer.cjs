// Runs the npm optimizer with its defaults. usage: node optimize-peer.cjs MAP OUT_FOLDER
const path = require("node:path");
const { TileMapOptimizer } = require("@reldens/tile-map-optimizer");

const [map, generatedFolder] = process.argv.slice(2);
new TileMapOptimizer({
  originalJSON: require(map),
  rootFolder: path.dirname(map),
  generatedFolder,
}).generate();
