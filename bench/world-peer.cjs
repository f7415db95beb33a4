// Runs the npm generator on a config of towns with interiors. usage: node world-peer.cjs CONFIG
const path = require("node:path");
const { MultipleWithAssociationsByLoaderGenerator } = require("@reldens/tile-map-generator");

const config = process.argv[2];
new MultipleWithAssociationsByLoaderGenerator({
  loaderData: { rootFolder: path.dirname(config), mapDataFile: path.basename(config) },
}).generate();
