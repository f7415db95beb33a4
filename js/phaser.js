// For Parcel, which does not read the exports in package.json.
export * from "./src/phaser.js";
