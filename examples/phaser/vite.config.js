// Maps name their sheets by path, so Vite must copy them as they are.
export default { publicDir: "../harbour" };
