"""Train a small Llama on a text of the learner's own. These are the names that cells use."""

from lessons_py.training.own_model.baseline import bigram_loss
from lessons_py.training.own_model.choices import choose, choose_text, chosen
from lessons_py.training.own_model.curves import compare
from lessons_py.training.own_model.estimate import count_weights, estimate_seconds, spoken
from lessons_py.training.own_model.runs import latest_run, load_run, run_names
from lessons_py.training.own_model.sampling import printable, write
from lessons_py.training.own_model.texts import describe, read_text
from lessons_py.training.own_model.training import prepare, resume, start
from lessons_py.training.steps import arrays_in
from lessons_py.training.steps import clip_gradients as clip
