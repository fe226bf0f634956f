"""Train the model further on a text: python train.py my-text.txt --steps 1000

Ctrl+C stops it, and keeps the weights so far. The folder checkpoints/ gets the weights that it
began from, and those with the lowest held-out loss: python train.py --restore best
"""

import argparse
import signal
import sys
import threading
from dataclasses import replace
from pathlib import Path

import backups
import my_transformer as course
import numpy as np
from model import FOLDER, load, replace_file, save

from lessons_py.base.saved_arrays import BadFile
from lessons_py.training.own_model import trainer
from lessons_py.training.own_model.checkpoint import Checkpoint
from lessons_py.training.own_model.corpus import Corpus, check_size, make_corpus
from lessons_py.training.steps import Diverged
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


def read_corpus(path: Path, run: Checkpoint) -> tuple[str, Corpus]:
    """As in the page, a byte-order mark is dropped and each line ends in \\n."""
    try:
        check_size(path.name, text := path.read_text("utf-8-sig"))
        corpus = make_corpus(course, text, run.merges)
        corpus.check_window(run.context)
    except UnicodeDecodeError:
        sys.exit(f"{path} is not plain text in UTF-8. Save a copy of it with that encoding.")
    except OSError as error:
        sys.exit(f"{path} cannot be read: {error.strerror}.")
    except ValueError as error:
        sys.exit(str(error))
    return text, corpus


def first_best(
    run: Checkpoint, text: str, corpus: Corpus, recipe: trainer.Recipe
) -> tuple[float, int]:
    """The loss to beat, and its step: that of these weights, or of an earlier training's best."""
    best, lowest = run, trainer.held_out_per_byte(course, run, corpus, recipe)
    if backups.BEST.exists():
        backups.keep(rival := backups.read(backups.BEST))  # it may be the best on another text
        if rival.merges != run.merges:
            corpus = make_corpus(course, text, rival.merges)
        if (loss := trainer.held_out_per_byte(course, rival, corpus, recipe)) <= lowest:
            best, lowest = rival, loss
    replace_file(backups.BEST, best.to_bytes())
    return lowest, best.step


def record(run: Checkpoint, training: float, held_out: float) -> None:
    for name, loss in {"training": training, "held-out": held_out}.items():
        run.curves.setdefault(name, []).append((run.step, loss))
    run.settings["recipe"]["steps"] = run.step  # so that the page has no steps left to finish
    save(run)
    print(f"step {run.step}: training {training:.3f}, held-out {held_out:.3f}", flush=True)


def train_on(path: Path, steps: int, lr: float | None) -> None:
    run = load(with_optimizer=True)
    text, corpus = read_corpus(path, run)
    recipe = trainer.Recipe(**run.settings.get("recipe", {}) | {"context": run.context})
    recipe = replace(recipe, steps=run.step + steps, lr=lr or recipe.lr)

    start = backups.keep(run)
    lowest, best_step = first_best(run, text, corpus, recipe)
    print(f"To undo this training: python train.py --restore {start}")
    name = run.settings["text"] if trainer.is_its_text(run, text) else path.name
    trainer.note_settings(run, recipe, name, text, corpus)

    stop = threading.Event()
    signal.signal(signal.SIGINT, lambda *_: stop.set())  # Ctrl+C lets the step in hand finish
    print(f"Training from step {run.step}. Losses are for each byte. Ctrl+C stops.", flush=True)
    per_byte, losses = corpus.tokens_per_byte(corpus.training), []
    for loss in trainer.train(course, run, corpus.training, recipe):
        losses.append(loss * per_byte)
        is_last = stop.is_set() or run.step == recipe.steps
        if is_last or run.step % SAVE_EVERY == 0:
            unseen = trainer.held_out_per_byte(course, run, corpus, recipe)
            record(run, float(np.mean(losses)), unseen)
            losses.clear()
            if unseen < lowest:
                lowest, best_step = unseen, run.step
                replace_file(backups.BEST, run.to_bytes())
        if is_last:
            break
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
    except Diverged as error:
        sys.exit(str(Diverged(error.step, "The last save was kept. Try a lower --lr.")))
    except (BadFile, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped before the first step. No weights were lost.")
