"""A run's losses: recording them, plotting them, and comparing runs. All are per byte of text."""

from collections.abc import Sequence

import numpy as np

from lessons_py.base.files import Files
from lessons_py.base.saved_arrays import BadFile
from lessons_py.display import plots
from lessons_py.training.own_model import runs, texts
from lessons_py.training.own_model.checkpoint import Checkpoint
from lessons_py.transformer import count_parameters
from lessons_py.transformer.aliases import Array

Curve = list[tuple[int, float]]  # of (step, loss)

AVERAGED = 10  # one point of the training curve is the mean of this many steps
PLOTTED = 200  # points
MAX_COMPARED = 8


def record_training_loss(curve: Curve, step: int, loss: float) -> None:
    """The last point is a running mean, so a run that stops among its steps loses nothing."""
    before = (step - 1) % AVERAGED
    if before and curve and curve[-1][0] == step - 1:
        loss = (curve.pop()[1] * before + loss) / (before + 1)
    curve.append((step, loss))


def plot_run(run: Checkpoint, steps: int) -> None:
    x = _steps_up_to(steps)
    series = {name: _at(x, run.curves.get(name, [])) for name in ("training", "held-out")}
    series["bigram, held-out"] = np.full(len(x), run.settings["bigram"])
    plots.lines(series, "Loss", "step", "loss per byte", x=x, live=True)


def compare(files: Files, names: Sequence[str]) -> None:
    """Plot the held-out losses of these runs together, and say how the runs differ."""
    if len(names) > MAX_COMPARED:
        print(f"A plot has room for {MAX_COMPARED} runs, so these are the last {MAX_COMPARED}.")
    curves, digests = {}, set()
    for name in names[-MAX_COMPARED:]:
        try:
            run = runs.load_run(files, name)
        except BadFile as error:
            print(f"{name} is left out. {error}")
            continue
        if not (curve := run.curves.get("held-out")):
            print(f"{name} is left out, since its file has no held-out losses.")
            continue
        curves[name] = curve
        digests.add(str(run.settings.get("text_sha256")))
        print(f"{name}: {curve[-1][1]:.3f} per byte at step {curve[-1][0]:,}\n  {summary(run)}")
    if len(digests) > 1:
        print("These runs are on different texts. A lower loss may only mean an easier text.")
    if curves:
        x = _steps_up_to(max(curve[-1][0] for curve in curves.values()))
        series = {name: _at(x, curve) for name, curve in curves.items()}
        plots.lines(series, "Held-out loss of each run", "step", "loss per byte", x=x)


def summary(run: Checkpoint) -> str:
    recipe = runs.recipe_of(run)
    return (
        f"{count_parameters(run.p):,} parameters (D {run.p['table'].shape[1]}, "
        f"blocks {len(run.p['blocks'])}, heads {run.num_heads}), merges {len(run.merges)}, "
        f"context {run.context}, learning rate {recipe.lr:g}, weight decay {recipe.weight_decay:g}, "
        f"on {texts.title_of(str(run.settings.get('text', 'an unknown text')))}"
    )


def _steps_up_to(last: int) -> Array:
    return np.array([*range(0, last, max(1, -(-last // PLOTTED))), last])


def _at(x: Array, curve: Curve) -> Array:
    """The curve's value at each step of x, and nan where it has not been."""
    if not curve:
        return np.full(len(x), np.nan)
    steps, losses = zip(*curve, strict=True)
    return np.interp(x, steps, losses, left=np.nan, right=np.nan)
