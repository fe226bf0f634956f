"""What people write from habit in PyTorch, and the NumPy for it."""

import re

# A method or function that NumPy lacks, and what to write in its place.
_NUMPY_FOR = {
    "view": "x.reshape(...)",
    "unsqueeze": "np.expand_dims(x, axis), or None in an index, as in x[..., None]",
    "permute": "x.transpose(...), with every axis listed",
    "masked_fill": "np.where(hidden, value, x), which makes a new array",
    "contiguous": "nothing at all: reshape copies when it has to",
    "size": "x.shape[i]",
    "dim": "x.ndim",
    "numel": "x.size",
    "float": "x.astype(float)",
    "bool": "x.astype(bool)",
    "long": "x.astype(int)",
    "to": "x.astype(dtype)",
    "type_as": "x.astype(other.dtype)",
    "clone": "x.copy()",
    "detach": "stop_gradient(x). Outside value_and_grad, plain x will do",
    "t": "x.T",
    "mm": "a @ b",
    "bmm": "a @ b",
    "matmul": "a @ b",
    "cat": "np.concatenate(arrays, axis=...)",
    "chunk": "np.split(x, n, axis=...)",
    "split": "np.split(x, n, axis=...), where n is the number of pieces",
    "expand": "np.broadcast_to(x, shape)",
    "expand_as": "np.broadcast_to(x, other.shape)",
    "repeat_interleave": "np.repeat(x, n, axis=...)",
    "gather": "np.take_along_axis(x, index, axis)",
    "clamp": "np.clip(x, low, high)",
    "clamp_min": "np.maximum(x, low)",
    "pow": "x ** n",
    "rsqrt": "x ** -0.5",
    "eq": "a == b",
    "ne": "a != b",
    "values": "the result itself: max returns only the values",
    "softmax": "softmax(x), which works along the last axis",
    "log_softmax": "shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))",
    "logsumexp": "np.log(np.exp(shifted).sum(-1)), after subtracting the largest",
    "relu": "np.maximum(x, 0)",
    "rand_like": "rng.random(x.shape)",
    "bernoulli": "rng.random(shape) < chance",
    **{name: f"np.{name}(x)" for name in ("exp", "log", "sqrt", "tanh", "sin", "cos", "abs")},
    **{name: f"np.{name}(x)" for name in ("tril", "triu", "square")},
}
_KEYWORDS = {
    "dim": "axis",
    "keepdim": "keepdims",
    "diagonal": "k",
    "unbiased": "ddof=0 or ddof=1",
    "correction": "ddof",
}
_TWO_AXES = re.compile(r"\.transpose\(\s*(-?\d)\s*,\s*(-?\d)\s*\)")


def numpy_form(summary: str, line: str) -> str | None:
    """Advice, if the error in `summary`, raised at `line`, comes from a PyTorch habit."""
    if match := re.search(
        r"(?:'numpy\.\w+' object|module 'numpy') has no attribute '(\w+)'", summary
    ):
        name = match[1].removesuffix("_")
        if name in _NUMPY_FOR:
            return f"{match[1]} is PyTorch's. In NumPy, write {_NUMPY_FOR[name]}."
    if (match := re.search(r"keyword argument '(\w+)'", summary)) and match[1] in _KEYWORDS:
        if not re.search(r"\bsoftmax\(\)", summary):
            return f"{match[1]} is PyTorch's word. NumPy says {_KEYWORDS[match[1]]}."
        return f"{match[1]} is PyTorch's word. This softmax always works along the last axis."
    if "'int' object is not callable" in summary and ".size(" in line:
        return f"x.size(i) is PyTorch's. In NumPy, write {_NUMPY_FOR['size']}."
    if ".view(" in line and re.search(
        r"view\(\) takes|as a data type|sub-type of ndarray", summary
    ):
        return f"view reshapes only in PyTorch. In NumPy, write {_NUMPY_FOR['view']}."
    match = _TWO_AXES.search(line)
    if match and (
        "axes don't match" in summary
        or "repeated axis" in summary
        or ("matmul" in summary and match.groups() in [("-2", "-1"), ("0", "1")])
    ):
        return (
            "transpose swaps two axes only in PyTorch. NumPy's wants the new order of all the axes, "
            f"so write .swapaxes({match[1]}, {match[2]})."
        )
    return None
