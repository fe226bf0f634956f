"""Train a small Llama on a text of the learner's own. These are the names that cells use.

tokenizer.py and trainer.py know nothing of the page, since they also go into the project that the
learner takes home.
"""

from lessons_py.training.own_model.baseline import bigram_loss
from lessons_py.training.own_model.choices import choose, choose_text, chosen
from lessons_py.training.own_model.corpus import prepare
from lessons_py.training.own_model.curves import compare
from lessons_py.training.own_model.estimate import count_weights, estimate_seconds, spoken
from lessons_py.training.own_model.runs import latest_run, load_run, run_names
from lessons_py.training.own_model.sampling import printable, write
from lessons_py.training.own_model.texts import describe, read_text
from lessons_py.training.own_model.trainer import arrays_in, clip
from lessons_py.training.own_model.training import resume, start

__all__ = [
    "arrays_in",
    "bigram_loss",
    "choose",
    "choose_text",
    "chosen",
    "clip",
    "compare",
    "count_weights",
    "describe",
    "estimate_seconds",
    "latest_run",
    "load_run",
    "prepare",
    "printable",
    "read_text",
    "resume",
    "run_names",
    "spoken",
    "start",
    "write",
]
