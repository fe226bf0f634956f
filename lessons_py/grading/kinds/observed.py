"""A kind for random functions. `observe(function, *args)` in cases.py gives what is compared."""

from typing import Any

from lessons_py.course.registry import Function
from lessons_py.grading.kinds.arrays import Arrays


class Observed(Arrays):
    compares_the_result = False
    edit_budget = 1 / 8  # `observe` may call the answer hundreds of times for a case

    def call(self, function: Function, *args: Any) -> Any:
        return self.module.observe(function, *args)

    def call_as_code(self, function: str, args: list[str], needs: list[str]) -> str:
        needs.append(f"from {self.module.__name__} import observe  # what Check compares")
        return f"observe({', '.join([function, *args])})"
