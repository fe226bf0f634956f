"""The environment of every test, set before NumPy is imported."""

import os

import pytest

from addnorm.grading.worker import Worker
from addnorm.paths import BUILT

# The tests run side by side, and their arrays are too small to gain from threads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_configure():
    """On the desktop, each model reads the pieces that the last build published."""
    from lessons_py.models import all_models  # this imports NumPy

    for name, model in all_models().items():
        for published in BUILT.glob(f"model/{name}-*"):
            os.environ.setdefault(model.file_variable, str(published))


@pytest.fixture(scope="session")
def worker():
    """Grades on the desktop."""
    worker = Worker(seconds=60)
    yield worker
    worker.close()
