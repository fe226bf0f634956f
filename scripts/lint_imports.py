"""Run import-linter, which has no `python -m` of its own. pyproject.toml has the layers."""

import sys

from importlinter.cli import lint_imports

sys.exit(lint_imports(no_cache=True))
