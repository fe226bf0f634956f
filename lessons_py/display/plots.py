"""Heat maps, lines and bars: one call each. The page draws them and adds a table of the values."""

import binascii
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from lessons_py.base import events
from lessons_py.display import live_plots
from lessons_py.display import plot_arguments as read
from lessons_py.display.live_plots import Plot

MAX_SQUARES = 512 * 512
MAX_TEXTS = 2048
MAX_POINTS = 10_000
MAX_BARS = 200


@read.matplotlib_calls()
def heatmap(
    values: Any,
    title: str = "Heat map",
    xlabel: str = "column",
    ylabel: str = "row",
    columns: Iterable[Any] | None = None,
    rows: Iterable[Any] | None = None,
    limits: tuple[float, float] | None = None,
    texts: Iterable[Iterable[Any]] | None = None,
) -> None:
    """Draw a 2-D array of at most 262,144 values, such as 512 × 512.

    `columns` and `rows` name the squares. `limits=(low, high)` fixes the colour scale.
    nan and inf are grey.

    `texts` has a list of words for each row, to write in the squares in place of their numbers.
    Such a map has at most 2,048 squares, and scrolls sideways if they do not fit.
    """
    words = read.words(title, xlabel, ylabel)
    who, limit = (
        ("heatmap", MAX_SQUARES) if texts is None else ("heatmap: with texts, it", MAX_TEXTS)
    )
    array = read.numbers(who, values, 2, limit)
    plot = {
        "kind": "heatmap",
        **words,
        "shape": list(array.shape),
        "values": pack(array),
        "texts": read.texts("heatmap: texts", texts, *array.shape),
        "rows": read.names("heatmap: rows", rows, array.shape[0]),
        "columns": read.names("heatmap: columns", columns, array.shape[1]),
        "limits": read.limits("heatmap: limits", limits),
    }
    events.emit("plot", plot=plot, live=False)


@read.matplotlib_calls(first="x")
def lines(
    series: Any,
    title: str = "Lines",
    xlabel: str = "index",
    ylabel: str = "value",
    x: Any = None,
    log: bool = False,
    live: bool = False,
) -> None:
    """Draw lines(y), or y against x with lines(x, y). A title may follow either.

    y is a 1-D array, or a dict of them by name: at most 8 lines of 10,000 points each.
    nan and inf leave gaps. `log` makes the y axis logarithmic.

    With `live`, the plot replaces the last one of the same title, so a loop can call it at every
    step. It is redrawn about three times a second, and ends on the last call's values.
    """
    words = read.words(title, xlabel, ylabel)
    known = live_plots.throttle.lists_of(words["title"]) if live else read.ConvertedLists()
    named = {
        name: known.numbers("lines", name, values, MAX_POINTS)
        for name, values in read.series("lines", series, words["ylabel"]).items()
    }
    xs = None if x is None else known.numbers("lines: x", None, x, MAX_POINTS)
    length = max(map(len, named.values()))
    if xs is not None and len(xs) != length:
        raise ValueError(f"lines: x has {len(xs)} values, but the longest line has {length}")
    scale = {"log": bool(log)}

    def plot() -> Plot:
        packed = {"series": _pack_series(named), "x": None if xs is None else pack(xs)}
        return {"kind": "lines", **words, **packed, **scale}

    if live:
        live_plots.throttle.offer(words["title"], plot)
    else:
        events.emit("plot", plot=plot(), live=False)


@read.matplotlib_calls(first="labels")
def bars(
    series: Any,
    title: str = "Bars",
    xlabel: str = "index",
    ylabel: str = "value",
    labels: Iterable[Any] | None = None,
) -> None:
    """Draw bars(heights), or name each bar with bars(labels, heights). A title may follow either.

    heights is a 1-D array, or a dict of them by name to draw side by side: at most 8 series of
    200 bars each. A dict of single numbers gives one named bar for each.
    """
    words = read.words(title, xlabel, ylabel)
    if isinstance(series, Mapping) and series and not any(map(read.is_data, series.values())):
        series, labels = list(series.values()), series.keys() if labels is None else labels
    named = {
        name: read.numbers("bars", values, 1, MAX_BARS)
        for name, values in read.series("bars", series, words["ylabel"]).items()
    }
    names = read.names("bars: labels", labels, max(map(len, named.values())))
    plot = {"kind": "bars", **words, "series": _pack_series(named), "labels": names}
    events.emit("plot", plot=plot, live=False)


HELPERS = {"heatmap": heatmap, "lines": lines, "bars": bars}


def flush() -> None:
    """Emit any live plot that is being held back, to the listener under which it was drawn."""
    live_plots.throttle.flush()


def pack(values: np.ndarray) -> str:
    """One string is far quicker to encode and to pass on than a list, and it can hold nan and inf."""
    return binascii.b2a_base64(np.asarray(values, "<f8").tobytes(), newline=False).decode()


def _pack_series(named: Mapping[str, np.ndarray]) -> list[dict[str, str]]:
    return [{"name": name, "values": pack(values)} for name, values in named.items()]
