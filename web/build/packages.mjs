// Which packages have code in what the site serves, for addnorm/build/licences.py.
import { existsSync, readFileSync } from "node:fs";

/** Dependencies that only serve a command line, Node or a type checker. */
const NEVER_IN_A_BROWSER = /^(commander|ws|@types\/.*)$/;

const folderOf = (file) => file.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [];

/** The nearest copy, as Node would find it. */
function locate(name, from) {
  for (let folder = from; ; folder = folder.slice(0, folder.lastIndexOf("/"))) {
    if (existsSync(`${folder}/node_modules/${name}`)) return `${folder}/node_modules/${name}`;
    if (!folder.includes("/")) return `node_modules/${name}`;
  }
}

/** Their folders, given esbuild's metafile for each bundle. */
export function bundledPackages(metafiles) {
  const read = new Set(metafiles.flatMap(({ inputs }) => Object.keys(inputs)).flatMap(folderOf));
  const bundled = new Set(
    metafiles
      .flatMap(({ outputs }) => Object.values(outputs))
      .flatMap(({ inputs }) => Object.entries(inputs))
      .flatMap(([file, { bytesInOutput }]) => (bytesInOutput ? folderOf(file) : [])),
  );
  // A dependency that esbuild never read may be copied into the package, as d3-array's is.
  for (const folder of bundled) {
    const { dependencies = {} } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    for (const name of Object.keys(dependencies)) {
      const dependency = locate(name, folder);
      if (!read.has(dependency) && !NEVER_IN_A_BROWSER.test(name)) bundled.add(dependency);
    }
  }
  return [...bundled].sort();
}
