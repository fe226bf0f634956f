"""All the Python that runs for a learner: the same code on the desktop and in the browser.

Cells import from this module alone, as in `from lessons_py import dates, train`. The modules below
it may move.
"""

import importlib
import sys
from typing import Any

from lessons_py.course.old_names import OldNames

# Where each public name lives. It is imported at its first use, so that Python starts sooner.
_HOMES = {
    "alice": "datasets",
    "bigram_logits": "datasets.bigram",
    "dates": "datasets",
    "palindromes": "datasets",
    "stories": "datasets",
    "cross_attention_map": "course.attention_weights",
    "in_float32": "course.precision",
    "plot_by_block": "display.depth_plots",
    "NotDifferentiable": "gradients",
    "stop_gradient": "gradients",
    "value_and_grad": "gradients",
    "from_cell": "runner.screen",
    "train": "training.loop",
    "with_dropout": "training.dropout",
    "with_cache": "training.sampling",
    "with_temperature": "training.sampling",
    "merge_heads": "transformer.multi_head",
    "split_heads": "transformer.multi_head",
}
# These names are whole modules.
_MODULES = {
    "by_hand": "training.by_hand",
    "fine_tuning": "models.smol.fine_tuning",
    "inside": "models.smol.inside",
    "own_model": "own_model",
    "take_home": "take_home",
}
__all__ = [*_HOMES, *_MODULES]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return importlib.import_module(f"lessons_py.{_MODULES[name]}")
    if name not in _HOMES:
        raise AttributeError(f"module 'lessons_py' has no attribute {name!r}")
    return getattr(importlib.import_module(f"lessons_py.{_HOMES[name]}"), name)


sys.meta_path.insert(0, OldNames())
