"""The SIMD loops: products, powers and a block, beside stock Pyodide and the desktop."""

import os
import subprocess
import sys
from math import prod
from statistics import geometric_mean

from addnorm.paths import ROOT
from site_tests.bench.sites import WORKLOADS, Stock

FEED_FORWARD = [
    ((32, 384), (384, 1536), ""),
    ((32, 1536), (1536, 384), ""),
    ((512, 64), (64, 256), ""),
    ((64, 512), (512, 2048), ""),
    ((64, 512), (512, 256), "a"),
    ((512, 256), (256, 64), "b"),
    ((37, 129), (129, 515), ""),
]
OTHER_PRODUCTS = {
    "attention, 32×4 of 16×16": ((32, 4, 16, 16), (32, 4, 16, 16), "b"),
    "attention, 12 of 32×32": ((12, 32, 32), (12, 32, 32), ""),
    "vector @ matrix": ((384,), (384, 1536), ""),
    "matrix @ vector": ((384, 384), (384,), ""),
    "vector @ vector": ((1000,), (1000,), ""),
    "2×2": ((2, 2), (2, 2), ""),
    "8×8": ((8, 8), (8, 8), ""),
}
LARGE_MATRICES = [
    (576, 1536),
    (1536, 576),
    (2048, 8192),
]  # of 3.5 MB, and one too large for a cache
POWERS = {  # each beside what it stands for
    "x**2": "x * x",
    "x**3": "x * x * x",
    "np.power(x, 3)": "x * x * x",
    "np.power(x, 4.0)": "np.square(x * x)",
    "x**-2": "1 / (x * x)",
    "x**0.5": "np.sqrt(x)",
    "x**-0.5": "1 / np.sqrt(x)",
}
PARTS = [
    "np.maximum(x, 0)",
    "np.tanh(x)",
    "np.exp(x)",
    "x * x",
    "x + x[0]",
    "x.sum(-1)",
    "x.max(-1)",
]


def summary(ratios, worst=min):
    return f"mean {geometric_mean(ratios):.2f}×, worst {worst(ratios):.2f}×"


def on_the_desktop(calls):
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    command = [sys.executable, "-c", "\n".join([WORKLOADS, *calls])]
    return map(float, subprocess.check_output(command, env=one_thread, cwd=ROOT).split())


def products(bench, row):
    with bench.taking_turns(Stock) as measure:
        for dtype in ("float32", "float64"):
            calls = [f"matmul({dtype!r}, *{shapes})" for shapes in FEED_FORWARD]
            times = [measure(call, turns=9) for call in calls]
            speeds = []
            for (left, right, flip), (ours, stock), desktop in zip(
                FEED_FORWARD, times, on_the_desktop(calls), strict=True
            ):
                work = 2 * prod(left) * right[-1] / 1e9
                speeds.append([work / seconds for seconds in (ours, stock, desktop)])
                name = f"  {dtype} {left} @ {right} {flip and f'{flip} transposed'}"
                row(name, ours, stock)
            means = map(geometric_mean, zip(*speeds, strict=True))
            print("{} GFLOP/s: {:.1f}, stock {:.1f}, native {:.0f}".format(dtype, *means))
            print(f"  beside stock: {summary([stock / ours for ours, stock in times])}")
            for name, shapes in OTHER_PRODUCTS.items():
                ours, stock = measure(f"matmul({dtype!r}, *{shapes})", turns=3)
                row(f"  {dtype} {name}", ours, stock)


def one_row(bench, row):
    """Beside a loop that reads one byte in each cache line, which shows the speed of memory."""
    ratios = []
    with bench.taking_turns(Stock) as measure:
        for shape in LARGE_MATRICES:
            for flip in ("", "b"):
                product = f"matmul('float32', (1, {shape[0]}), {shape}, {flip!r})"
                ours, stock, touching = measure(product, also=[f"touch_each_cache_line({shape})"])
                name = f"One row @ {shape} {flip and 'transposed'}"
                row(name, ours, stock, note=f"{ours / touching:.2f}× the time of touching it")
                ratios.append(stock / ours)
    print(f"  beside stock: {summary(ratios)}")


def powers(bench, row):
    with bench.taking_turns() as measure:
        for dtype in ("float32", "float64"):
            for way in ("expression", "expression_and_gradient"):
                ratios = []
                for pair in POWERS.items():
                    power, plain = (f"{way}({text!r}, {dtype!r}, positive=True)" for text in pair)
                    power, plain = measure(power, also=[plain], turns=3)
                    row(f"  {dtype} {pair[0]} (stock: {pair[1]})", power, plain)
                    ratios.append(power / plain)
                print(f"{dtype} {way}, time beside the plain form: {summary(ratios, max)}")


def block(bench, row):
    with bench.taking_turns(Stock) as measure:
        row("An encoder block, D=64, batch 32×16, GELU", *measure("one_block()"))
        for part in PARTS:
            row(f"  {part}", *measure(f"expression({part!r})", turns=3))
