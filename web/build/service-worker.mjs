// node service-worker.mjs FILE < files.json: bundle the service worker with its list of files.
import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { serviceWorker } from "./service-worker-options.mjs";

await build({ ...serviceWorker(readFileSync(0, "utf8")), outfile: process.argv[2] });
