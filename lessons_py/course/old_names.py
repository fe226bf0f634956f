"""Import paths of earlier releases. Learners' saved cells and teachers' lessons still hold them."""

import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# Each old path leads to the very module that has its names today.
MOVED = {
    "binding": "course.binding",
    "events": "display.events",
    "grading.cases": "exercises.inputs",
    "graph": "display.graph",
    "plots": "display.plots",
    "precision": "course.precision",
    "pretrained": "models",
    "pretrained.from_pytorch": "models.minilm.from_pytorch",
    "pretrained.minilm": "models.minilm.encoder",
    "training.bigram": "datasets.bigram",
    "training.dates": "datasets.dates",
    "training.depth": "display.depth_plots",
    "training.noise": "training.dropout",
    "training.palindromes": "datasets.palindromes",
    "training.text": "datasets.stories",
    "training.watching": "course.attention_weights",
    "training.writing": "training.sampling",
    "trees": "course.trees",
}


class OldNames:
    """A finder for `sys.meta_path`, and the loader of what it finds."""

    def find_spec(self, name: str, _path: Any = None, _target: Any = None) -> Any:
        package, _, inner = name.partition(".")
        if package == "lessons_py" and inner in MOVED:
            return ModuleSpec(name, self, loader_state=f"lessons_py.{MOVED[inner]}")  # type: ignore[arg-type]
        return None

    def create_module(self, _spec: ModuleSpec) -> None:
        """Python makes an empty module, which exec_module then replaces."""

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        sys.modules[module.__name__] = importlib.import_module(module.__spec__.loader_state)
