export default {
  base: "./",
  build: { rollupOptions: { input: ["index.html", "shooter/index.html", "fireworks/index.html", "compare/index.html"] } },
};
