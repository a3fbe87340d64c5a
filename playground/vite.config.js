export default {
  // The site works from any folder of any server.
  base: "./",
  worker: { format: "es" },
  server: { fs: { allow: [".."] } },
};
