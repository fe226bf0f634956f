"""What the benchmark of spellings times: each way to write a product, by turns with `@`."""

import json
import time
from statistics import median

import numpy as np

from lessons_py import value_and_grad

WITH_WEIGHTS = {
    "@": "a @ b",
    "np.dot": "np.dot(a, b)",
    ".dot": "a.dot(b)",
    "np.tensordot": "np.tensordot(a, b, 1)",
    "np.einsum": "np.einsum('...d,df->...f', a, b)",
    "np.einsum, optimize": "np.einsum('...d,df', a, b, optimize=True)",
}
WITH_A_TABLE = {
    "@": "a @ b.T",
    "np.dot": "np.dot(a, b.T)",
    ".dot": "a.dot(b.T)",
    "np.inner": "np.inner(a, b)",
    "np.tensordot": "np.tensordot(a, b, (-1, -1))",
    "np.einsum": "np.einsum('...d,vd->...v', a, b)",
}
OF_ONE_ROW = WITH_WEIGHTS | {"np.vecmat": "np.vecmat(a, b)"}
OF_VECTORS = {
    "@": "a @ b",
    "np.dot": "np.dot(a, b)",
    ".dot": "a.dot(b)",
    "np.inner": "np.inner(a, b)",
    "np.einsum": "np.einsum('i,i', a, b)",
}


def in_batches(product, subscripts):
    return {
        "@": product,
        "np.einsum": f"np.einsum({subscripts!r}, a, b)",
        "np.einsum, optimize": f"np.einsum({subscripts!r}, a, b, optimize=True)",
    }


SCORES = in_batches("a @ b.mT", "...td,...sd->...ts")
ROW_BY_ROW = in_batches("a[:, None] @ b[..., None]", "td,td->t") | {"np.vecdot": "np.vecdot(a, b)"}
PRODUCTS = [
    (WITH_WEIGHTS, (32, 384), (384, 1536)),
    (WITH_WEIGHTS, (32, 16, 64), (64, 256)),
    (WITH_WEIGHTS, (37, 129), (129, 515)),
    (OF_ONE_ROW, (384,), (384, 1536)),
    (
        OF_VECTORS | {"np.einsum": "np.einsum('ij,j', a, b)", "np.matvec": "np.matvec(a, b)"},
        (1536, 384),
        (384,),
    ),
    (WITH_A_TABLE, (32, 16, 64), (32, 64)),
    (WITH_A_TABLE, (1, 576), (1536, 576)),
    (SCORES, (32, 4, 16, 16), (32, 4, 16, 16)),
    (SCORES, (9, 1, 64), (9, 200, 64)),
    (SCORES, (3, 3, 8, 64), (3, 1, 200, 64)),
    (in_batches("a @ b", "bhts,bhsd->bhtd"), (1, 12, 32, 32), (1, 12, 32, 32)),
    (
        in_batches("a.swapaxes(1, 2) @ b.transpose(0, 2, 3, 1)", "bthd,bshd->bhts"),
        (32, 16, 4, 16),
        (32, 16, 4, 16),
    ),
    (ROW_BY_ROW, (512, 64), (512, 64)),
    # In these, most of the time is the call's.
    (WITH_WEIGHTS, (16, 16), (16, 16)),
    (WITH_WEIGHTS, (2, 2), (2, 2)),
    (WITH_A_TABLE, (8, 8), (8, 8)),
    (OF_VECTORS, (1000,), (1000,)),
]


def seconds(work, calls):
    start = time.perf_counter()
    for _ in range(calls):
        work()
    return time.perf_counter() - start


def as_work(text, a, b, backward):
    if not backward:
        return eval(f"lambda: {text}", {"np": np, "a": a, "b": b})
    product = eval(f"lambda a, b: {text}", {"np": np})
    weights = np.ones_like(product(a, b))
    gradient = value_and_grad(lambda p: (product(*p) * weights).sum())
    return lambda: gradient([a, b])


def compare(dtype, backward):
    """Print (spelling, shapes, the count of their numbers, time over that of `@`) for each product."""
    rng, found = np.random.default_rng(0), []
    for spellings, *shapes in PRODUCTS:
        a, b = (rng.normal(size=shape).astype(dtype) for shape in shapes)
        works = {name: as_work(text, a, b, backward) for name, text in spellings.items()}
        calls = 1
        while seconds(works["@"], calls) < 0.005:  # the page's clock ticks every 0.1 ms
            calls *= 2
        turns = [{name: seconds(work, calls) for name, work in works.items()} for _ in range(7)]
        for name in list(spellings)[1:]:
            ratio = median(turn[name] / turn["@"] for turn in turns)
            found.append((name, f"{shapes[0]} and {shapes[1]}", a.size + b.size, ratio))
    print(json.dumps(found))
