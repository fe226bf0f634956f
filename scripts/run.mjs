// Set the project up if it needs it, then run `python -m ARGS...` in its environment.
// This runs before anything is installed, so it uses Node's own modules alone.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const windows = process.platform === "win32";
const venv = process.env.ADDNORM_VENV || ".venv";
const python = join(venv, windows ? "Scripts/python.exe" : "bin/python");

// Our pip keeps only the settings that say how to reach an index. The others are meant for another
// install, such as the `pip install .` that started this build. PIP_TARGET would send our packages
// elsewhere, and PIP_BUILD_TRACKER would have pip refuse this project as "already being built".
const reachesIndex =
  /INDEX|FIND_LINKS|PROXY|CERT|TRUSTED_HOST|KEYRING|NO_INPUT|TIMEOUT|RETRIES|CACHE|CONFIG_FILE|_USE_/;
for (const name of Object.keys(process.env))
  if (/^_?PIP_/.test(name) && !reachesIndex.test(name)) delete process.env[name];

// Packages are installed uncompiled, so without this each process would compile NumPy again.
delete process.env.PYTHONDONTWRITEBYTECODE;

function fail(message) {
  console.error(message);
  process.exit(1);
}

function run(command, args, advice) {
  const { status } = spawnSync(command, args, {
    stdio: "inherit",
    shell: windows && command === "npm",
  });
  if (status !== 0) fail(`Set-up stopped at: ${command} ${args.join(" ")}\n${advice}`);
}

/** Do `install` unless `stamp` shows that it was done for these very `inputs`. */
function once(stamp, inputs, install) {
  const hash = createHash("sha256");
  for (const input of inputs) hash.update(readFileSync(input));
  const digest = hash.digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  install();
  writeFileSync(stamp, digest);
}

function findPython() {
  const recent = ["-c", "import sys; sys.exit(sys.version_info < (3, 11))"];
  const names = process.env.PYTHON
    ? [process.env.PYTHON]
    : ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11", "py"];
  return (
    names.find((name) => spawnSync(name, recent).status === 0) ??
    fail("Add & Norm needs Python 3.11 or later. Install it, or set PYTHON to its path.")
  );
}

const network = "Check your network and the message above, then run the command again.";

once("node_modules/.installed", ["package-lock.json"], () => {
  run("npm", ["ci", "--include=dev", "--no-audit", "--no-fund"], network);
});

once(join(venv, ".installed"), ["requirements.txt", "pyproject.toml"], () => {
  console.log(`Installing the pinned Python packages into ${venv} ...`);
  run(findPython(), ["-m", "venv", venv], "On Debian or Ubuntu: apt install python3-venv");
  const pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"];
  pip.push("--no-deps", "--no-user"); // pip.conf may ask for --user, which a venv refuses
  pip.push("--no-compile"); // most modules are never imported, and compiling them all is slow
  run(python, [...pip, "--require-hashes", "-r", "requirements.txt"], network);
  run(python, [...pip, "--no-build-isolation", "--editable", "."], "See the message above.");
});

const args = process.argv.slice(2);
if (args.length) process.exit(spawnSync(python, ["-m", ...args], { stdio: "inherit" }).status ?? 1);
