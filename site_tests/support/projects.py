"""Make a take-home project, and use it as a learner would on a desktop without the course."""

import io
import subprocess
import sys
import zipfile
from dataclasses import asdict
from pathlib import Path

import numpy as np

from lessons_py import take_home
from lessons_py import transformer as course
from lessons_py.base.files import Files
from lessons_py.base.trees import map_leaves
from lessons_py.training.own_model.checkpoint import Checkpoint
from lessons_py.training.own_model.tokenizer import learn_merges
from lessons_py.training.own_model.trainer import Recipe

TEXT = "".join(
    f"The {x} sat on the mat. Ο γάτος {n} 猫\n" for n in range(30) for x in ("cat", "dog")
)
# As `python SCRIPT ...` does where NumPy is the only package, which is all that the README asks for.
WITH_NUMPY_ALONE = f"""import os, runpy, sys
sys.path.append({str(Path(np.__file__).parents[1])!r})
import numpy
del sys.path[-1], sys.argv[0]
sys.path.insert(0, os.path.dirname(sys.argv[0]))
runpy.run_path(sys.argv[0], run_name="__main__")"""


def random_run(width=16, blocks=2, heads=4, groups=2, merges=20):
    """No gamma is 1 and no mean is 0, so that an array in the wrong place shows."""
    rng = np.random.default_rng(0)
    learned = learn_merges(TEXT, merges, course.learn_merge)
    p = course.init_llama(rng, 256 + len(learned), width, blocks, heads, groups)
    p = map_leaves(lambda w: w * rng.uniform(0.5, 1.5, w.shape).astype(np.float32), p)
    m, v = (map_leaves(lambda w: rng.random(w.shape, np.float32) / 1000, p) for _ in range(2))
    settings = {"recipe": asdict(Recipe(steps=40, batch=4, context=8))}
    return Checkpoint(p, heads, 8, learned, m, v, 40, {"held-out": [(40, 3.5)]}, settings)


def zip_of(run, answers=None):
    files = Files()
    return files.read(take_home.save_project(files, "mine", run, answers or {}).file)


def unzipped(data, folder):
    """The project's own folder."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        archive.extractall(folder)
        return folder / archive.namelist()[0].partition("/")[0]


def command(script, *args):
    return [sys.executable, "-IS", "-X", "utf8", "-c", WITH_NUMPY_ALONE, script, *map(str, args)]


def run_script(script, *args):
    return subprocess.run(
        command(script, *args), capture_output=True, encoding="utf-8", timeout=120
    )


def printed_by(script, *args):
    ended = run_script(script, *args)
    assert (ended.returncode, ended.stderr) == (0, "")
    return ended.stdout
