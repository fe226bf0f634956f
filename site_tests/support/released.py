"""What learners' saved cells and teachers' lessons rely on, as recorded from each release."""

import json

from addnorm.paths import ROOT
from site_tests.support.editing import edited

# "names" is what a cell starts with, and "imports" is what it can import, by module. Each name
# leads to its parameters, or to null if it is no function. "cells" has the code of the cells that
# use more than NumPy and the model's functions.
RELEASED = json.loads((ROOT / "site_tests/fixtures/released-3458404.json").read_text("utf-8"))

# A few steps of training use all the names that a long run does.
SHORTER = {
    "leaky-mask": (", 250)", ", 3)"),
    "race-of-stacks": ("loss, 120", "loss, 3"),
    "targets-not-shifted": ("steps=60", "steps=3"),
    "train-to-fill-blanks": ("loss, 800", "loss, 3"),
    "train-to-tell-stories": ("loss, 1000", "loss, 3"),
    "train-to-translate-dates": ("loss, 1500", "loss, 3"),
}


def released_cell(name):
    code = RELEASED["cells"][name]
    return edited(code, *SHORTER[name]) if name in SHORTER else code


def cell_that_uses_every_name(without=()):
    """A cell that prints each released name that is gone or has lost a parameter, then "done"."""
    uses = [("", name, words) for name, words in RELEASED["names"].items() if name not in without]
    for module, names in RELEASED["imports"].items():
        uses += [(f"from {module} import {name} as it", "it", each) for name, each in names.items()]
    return f"""
import inspect
for statement, name, parameters in {uses!r}:
    try:
        exec(statement)
        value = eval(name)
        if parameters:
            assert list(inspect.signature(value).parameters)[: len(parameters.split())] == parameters.split()
    except Exception as error:
        print(statement or name, repr(error))
print("done")
"""
