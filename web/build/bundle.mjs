// node bundle.mjs FOLDER < manifest.json: write the scripts and styles into FOLDER.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";
import { fontFaces } from "./fonts.mjs";
import { bundledPackages } from "./packages.mjs";

const outdir = process.argv[2];
const manifest = JSON.parse(readFileSync(0, "utf8"));
const common = {
  bundle: true,
  format: "esm",
  minify: true,
  target: "es2022",
  logLevel: "warning",
  metafile: true,
};
const define = () => ({ MANIFEST: JSON.stringify(manifest) });

/** The script joins the manifest's files, so a script that is built after it can start it. */
async function buildWorker(name, entry, format) {
  const result = await build({
    ...common,
    format,
    entryPoints: [entry],
    outdir: `${outdir}/runtime`,
    entryNames: "[name]-[hash]",
    external: ["node:*", "ws"], // Pyodide's loader imports these under Node alone
    define: define(),
  });
  const [[path, { bytes }]] = Object.entries(result.metafile.outputs);
  const integrity = `sha256-${createHash("sha256").update(readFileSync(path)).digest("base64")}`;
  manifest.files[name] = { path: `runtime/${basename(path)}`, bytes, integrity };
  return result;
}

await buildWorker("helper", "web/threads/helper.ts", "iife");
const worker = await buildWorker("worker", "web/python/worker.ts", "esm");

// It changes whenever a file that an open page may still ask for gets another name.
const hash = createHash("sha256").update(JSON.stringify(manifest));
const sources = readdirSync("web", { recursive: true }).filter((name) => name.endsWith(".ts"));
for (const name of sources.sort()) hash.update(readFileSync(`web/${name}`));
manifest.version = hash.update(readFileSync("package-lock.json")).digest("hex").slice(0, 16);
writeFileSync(`${outdir}/version.txt`, manifest.version);

const others = await Promise.all([
  build({
    ...common,
    entryPoints: [
      "web/main.ts",
      "web/styles/site.css",
      "web/styles/explorer.css",
      "web/styles/media.css",
      "web/styles/playground.css",
    ],
    outdir,
    entryNames: "[name]",
    chunkNames: "[name]-[hash]",
    assetNames: "fonts/[name]",
    splitting: true,
    loader: { ".woff2": "file", ".woff": "empty", ".ttf": "empty" },
    plugins: [fontFaces],
    define: define(),
  }),
  build({
    ...common,
    entryPoints: ["web/python/early.ts"],
    outdir,
    format: "iife", // a module would wait for the page to be parsed
    define: { ...define(), "import.meta.url": "document.currentScript.src" },
  }),
  // addnorm/build/offline.py puts the list of the finished site's files before it.
  build({
    ...common,
    entryPoints: ["web/offline/service-worker.ts"],
    outfile: `${outdir}/.sw.js`,
    format: "iife",
    define: { "process.env.NODE_ENV": '"production"' },
  }),
]);

const packages = bundledPackages([worker, ...others].map(({ metafile }) => metafile));
writeFileSync(`${outdir}/.packages.json`, JSON.stringify(packages));

await build({
  ...common,
  entryPoints: ["web/build/render.ts"],
  outfile: `${outdir}/.render.mjs`,
  platform: "node",
});

const sandbox = { ...common, outdir: `${outdir}/.sandbox` };
await build({ ...sandbox, entryPoints: ["web/sandbox/main.ts"] });
await build({
  ...sandbox,
  entryPoints: ["web/sandbox/worker.ts"],
  format: "iife", // main.ts evaluates it
  external: ["node:*", "ws"],
  logOverride: { "direct-eval": "silent" }, // in Pyodide
  define: {
    MANIFEST: JSON.stringify({ lock: manifest.lock }),
    "import.meta.url": '"https://sandbox.invalid/"',
  },
});
