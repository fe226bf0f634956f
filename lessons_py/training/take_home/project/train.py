"""Train the model further on a text: python train.py my-text.txt --steps 1000

Ctrl+C stops it, and keeps the weights so far. The folder checkpoints/ gets the weights that it
began from, and those with the lowest held-out loss: python train.py --restore best
"""

import argparse
import hashlib
import math
import signal
import sys
import threading
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

import lessons_py.training.take_home.project.backups as backups
import lessons_py.transformer as course
from lessons_py.base.saved_arrays import BadFile
from lessons_py.base.trees import map_leaves
from lessons_py.numerics.gradients import value_and_grad
from lessons_py.training.own_model.checkpoint import Checkpoint
from lessons_py.training.own_model.tokenizer import Tokenizer
from lessons_py.training.own_model.trainer import Recipe, held_out_loss, split_text, train_step
from lessons_py.training.take_home.project.model import FOLDER, load, replace_file, save
from lessons_py.training.take_home.weight_files import MODEL, OPTIMIZER

SAVE_EVERY = 100  # steps
PAGE_BYTES = 20_000_000  # the largest file that the page opens


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    job = parser.add_mutually_exclusive_group(required=True)
    job.add_argument("text", nargs="?", type=Path, help="a file of plain text, in UTF-8")
    job.add_argument("--restore", metavar="NAME", help="make a checkpoint the model, such as best")
    parser.add_argument("--steps", type=int, default=1000, help="how many more to take (1000)")
    parser.add_argument("--lr", type=float, help="the highest learning rate (as it was before)")
    args = parser.parse_args()
    if not 1 <= args.steps <= 1_000_000:
        parser.error("--steps must be from 1 to 1000000")
    if args.lr is not None and not 0 < args.lr <= 1:
        parser.error("--lr must be above 0 and at most 1, such as 0.003")
    return args


def read_text(path: Path) -> str:
    """As in the page, a byte-order mark is dropped and each line ends in \\n."""
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        sys.exit(f"{path} is not plain text in UTF-8. Save a copy of it with that encoding.")
    except OSError as error:
        sys.exit(f"{path} cannot be read: {error.strerror}.")


def note_text(run: Checkpoint, name: str, text: str) -> None:
    """The page goes on training with the file of this name, if it has the same text."""
    digest = hashlib.sha256(text.encode()).hexdigest()
    if digest != run.settings.get("text_sha256"):
        run.settings |= {"text": name, "text_sha256": digest, "text_changed_at": run.step}
        run.settings.pop("bigram", None)  # that baseline was measured on the other text


def training_ids(tokenizer: Tokenizer, texts: tuple[str, str], context: int) -> np.ndarray:
    training, held_out = map(tokenizer.encode, texts)
    if len(training) <= 2 * context or len(held_out) < 2:
        sys.exit(
            f"The text is too short: it gives {len(training)} tokens to train on and "
            f"{len(held_out)} to hold out. It needs over {2 * context}, and 2."
        )
    return training


def loss_per_byte(run: Checkpoint, text: str, recipe: Recipe) -> float:
    """For each byte and not for each token, as the page plots it."""
    ids = Tokenizer(run.merges, course.bpe).encode(text)
    loss = held_out_loss(course, run.p, run.num_heads, ids, recipe)
    return loss * len(ids) / len(text.encode())


def first_best(run: Checkpoint, held_out: str, recipe: Recipe) -> tuple[float, int]:
    """The loss to beat, and its step: that of these weights, or of an earlier training's best."""
    rivals = [run]
    if backups.BEST.exists():
        rivals.insert(0, backups.read(backups.BEST))
        backups.keep(rivals[0])  # it may be the best on another text
    losses = [loss_per_byte(each, held_out, recipe) for each in rivals]
    best = rivals[int(np.argmin(losses))]
    replace_file(backups.BEST, best.to_bytes())
    return min(losses), best.step


def train(run: Checkpoint, ids: np.ndarray, recipe: Recipe) -> Iterator[float]:
    """Update `run`. Whenever it is time to save, yield the mean loss since the last time."""
    stop = threading.Event()
    signal.signal(signal.SIGINT, lambda *_: stop.set())  # Ctrl+C lets the step in hand finish
    zeros = map_leaves(np.zeros_like, run.p)
    run.m, run.v = run.m or zeros, run.v or zeros
    print(f"Training from step {run.step}. Losses are for each byte. Ctrl+C stops.", flush=True)
    losses = []
    for step in range(run.step + 1, recipe.steps + 1):
        state = run.p, run.m, run.v
        state, loss, _ = train_step(course, value_and_grad, state, run.num_heads, ids, step, recipe)
        if not math.isfinite(loss):
            sys.exit(f"The loss became {loss}, so the last save was kept. Try a lower --lr.")
        (run.p, run.m, run.v), run.step = state, step
        losses.append(loss)
        is_last = stop.is_set() or step == recipe.steps
        if is_last or step % SAVE_EVERY == 0:
            yield float(np.mean(losses))
            losses.clear()
        if is_last:
            break


def record(run: Checkpoint, training: float, held_out: float) -> None:
    for name, loss in {"training": training, "held-out": held_out}.items():
        run.curves.setdefault(name, []).append((run.step, loss))
    run.settings["recipe"]["steps"] = run.step  # so that the page has no steps left to finish
    save(run)
    print(f"step {run.step}: training {training:.3f}, held-out {held_out:.3f}", flush=True)


def train_on(path: Path, steps: int, lr: float | None) -> None:
    text = read_text(path)
    run, tokenizer = load(with_optimizer=True)
    recipe = Recipe(**run.settings.get("recipe", {}) | {"context": run.context})
    recipe = replace(recipe, steps=run.step + steps, lr=lr or recipe.lr)
    training, held_out = split_text(text)
    ids = training_ids(tokenizer, (training, held_out), run.context)

    start = backups.keep(run)
    lowest, best_step = first_best(run, held_out, recipe)
    print(f"To undo this training: python train.py --restore {start}")
    run.settings["recipe"] = asdict(recipe)
    note_text(run, path.name, text)
    for loss in train(run, ids, recipe):
        unseen = loss_per_byte(run, held_out, recipe)
        record(run, loss * len(ids) / len(training.encode()), unseen)
        if unseen < lowest:
            lowest, best_step = unseen, run.step
            replace_file(backups.BEST, run.to_bytes())
    print(f"Saved the weights of step {run.step}.")
    if lowest < unseen:
        print(f"Those of step {best_step} had a lower held-out loss, {lowest:.3f}.")
        print("To use them: python train.py --restore best")


def main() -> None:
    args = arguments()
    if args.text:
        train_on(args.text, args.steps, args.lr)
    else:
        backups.restore(args.restore)
    if sum(path.stat().st_size for path in FOLDER.rglob("*")) > PAGE_BYTES:
        print(
            f"This folder has over {PAGE_BYTES // 10**6} MB, which is the most that the page opens. "
            f"To bring the model back, zip only {MODEL} and {OPTIMIZER}."
        )


if __name__ == "__main__":
    try:
        main()
    except (BadFile, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped before the first step. No weights were lost.")
