"""Run the page's own TypeScript under Node, for the parts of it that need no DOM."""

import json
import subprocess

from addnorm.paths import ROOT

BUNDLE = """const { outputFiles: [file] } = require("esbuild").buildSync({
  stdin: { contents: process.argv[1], resolveDir: "web" }, bundle: true, platform: "node", write: false });
eval(file.text)"""


def map_in_node(imports, function, inputs):
    """[function(each) for each in inputs], each awaited. Paths in `imports` start from web/."""
    program = f"""{imports}
      const inputs = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
      Promise.all(inputs.map({function})).then((all) => console.log(JSON.stringify(all)));"""
    command = ["node", "--input-type=commonjs", "--eval", BUNDLE, program]
    output = subprocess.check_output(command, input=json.dumps(inputs), cwd=ROOT, encoding="utf-8")
    return json.loads(output)
