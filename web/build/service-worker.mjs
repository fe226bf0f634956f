// node service-worker.mjs FILE < files.json: bundle the service worker with its list of files.
import { readFileSync } from "node:fs";
import { build } from "esbuild";

await build({
  entryPoints: ["web/offline/service-worker.ts"],
  outfile: process.argv[2],
  bundle: true,
  minify: true,
  define: { FILES: readFileSync(0, "utf8"), "process.env.NODE_ENV": '"production"' },
});
