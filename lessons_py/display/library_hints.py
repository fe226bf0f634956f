"""What to use in place of a library that the course's Python does not have."""

import re

PLOTTING = {"matplotlib", "mpl_toolkits", "pylab", "pyplot", "seaborn", "plotly"}
PLOTTING |= {"plt", "mpl", "sns", "imshow"}  # as they are written with no import
DEEP_LEARNING = {"torch", "pytorch", "torchvision", "tensorflow", "keras", "jax", "flax"}
DEEP_LEARNING |= {"nn", "F", "tf", "jnp"}

PLOTS = (
    "matplotlib and other plotting libraries do not run here. Draw with lines(x, y), "
    "scatter(x, y), bars(labels, heights), hist(values), heatmap(x) or image(pixels), which need "
    "no import."
)
ARRAYS = (
    "PyTorch, TensorFlow and JAX do not run here. Use NumPy, as np, for arrays, and "
    "value_and_grad(f) for gradients. The course's layers, such as attention and layer_norm, are "
    "plain functions, and einops can be imported."
)
# (matplotlib's functions, what to write for them)
_IN_PLACE_OF = [
    ("plot|semilogy", 'write lines(x, y), or lines(x, {"a": y1, "b": y2}) for several'),
    ("scatter", "write scatter(x, y)"),
    ("barh?", "write bars(labels, heights)"),
    ("hist", "write hist(values, bins=30)"),
    ("imshow|matshow|pcolormesh", "write heatmap(x) for a matrix, or image(pixels) for a photo"),
    ("title|xlabel|ylabel", r'give the plot \1="…"'),
    ("annotate|text", "give scatter labels=words"),
    ("show|figure|subplots?|legend|colorbar|tight_layout", "write nothing: each plot shows itself"),
]


def library_hint(summary: str, line: str = "") -> str | None:
    """For an import that failed, and for a library's usual name with no import."""
    found = re.search(r"No module named '(\w+)|name '(\w+)' is not defined", summary)
    name = found and (found[1] or found[2])
    if name in DEEP_LEARNING:
        return ARRAYS
    if name not in PLOTTING:
        return None
    for functions, advice in _IN_PLACE_OF:
        if call := re.search(rf"\b({functions})\(", line):
            return f"For {call[1]}, {call.expand(advice)}. {PLOTS}"
    return PLOTS
