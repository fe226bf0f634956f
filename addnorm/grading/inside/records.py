"""What an answer returned, as JSON. Unlike a pickle, it can run no code where it is read."""

import base64
from typing import Any

import numpy as np

from lessons_py.grading.comparison import is_numeric

MOST_BYTES = 10_000_000  # of one array. No case has a result that is nearly so large.


def encoded(value: Any) -> Any:
    """It keeps what a verdict depends on. What cannot be part of a right result becomes None."""
    if isinstance(value, np.ndarray | np.generic) and is_numeric(value):
        array = np.asarray(value)
        if array.nbytes > MOST_BYTES:
            return None
        return {"array": [array.dtype.str, array.shape, base64.b64encode(array.tobytes()).decode()]}
    if isinstance(value, dict):
        return {"dict": [[encoded(key), encoded(each)] for key, each in value.items()]}
    if isinstance(value, list | tuple):
        return {"list" if isinstance(value, list) else "tuple": [*map(encoded, value)]}
    return value if isinstance(value, str | int | float) else None


def decoded(record: Any) -> Any:
    match record:
        case {"array": [dtype, shape, content]}:
            return np.frombuffer(base64.b64decode(content), dtype).reshape(shape)[()]
        case {"dict": pairs}:
            return {decoded(key): decoded(each) for key, each in pairs}
        case {"list": items}:
            return [*map(decoded, items)]
        case {"tuple": items}:
            return tuple(map(decoded, items))
    return record
