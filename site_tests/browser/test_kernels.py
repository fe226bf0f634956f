"""The SIMD loops against NumPy's own, in the browser. The properties are in in_page/."""

import re

import pytest

from addnorm.paths import ROOT
from site_tests.support.answers import right_answers
from site_tests.support.editing import edited


@pytest.mark.parametrize(
    "files", ["int8", "kernels shortcuts", pytest.param("spellings", marks=pytest.mark.slow)]
)
def test_every_property_holds(visitor, files):
    paths = [ROOT / f"site_tests/in_page/{file}.py" for file in files.split()]
    source = "\n".join(path.read_text("utf-8") for path in paths)
    calls = [f"run({name})" for name in re.findall(r"^def (check_\w+)", source, re.MULTILINE)]
    assert visitor.cell().run("\n".join([source, *calls])).split() == ["held"] * len(calls) != []


def refused_by_the_engine(handler):
    with open(handler.translate_path(handler.path), "rb") as file:
        handler.send_bytes(bytes(len(file.read())), "application/wasm")


LOOPS_IN_USE = """from lessons_py.numerics import kernels
fused = sorted(name.removesuffix("_float32") for name in kernels.unfused)
print("matmul_float32" in kernels.numpys_own, fused, np.ones(3, "f") @ np.ones(3, "f"))"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "printed"),
    [("kernel-", "False [] 3.0"), pytest.param("fused-", "True [] 3.0", marks=pytest.mark.slow)],
)
def test_an_engine_that_refuses_a_module_does_without_it(newcomer, module, printed):
    newcomer.host.faults[module] = refused_by_the_engine
    assert newcomer.cell().run(LOOPS_IN_USE).strip() == printed


# Rounded twice, 4097 * 4097 loses its last 1.
IS_FUSED = """def is_fused():
    a, b = np.tile(np.float32([-1, 4097, 0]), (8, 1)), np.tile(np.float32([2**24, 4097, 0]), (8, 1))
    return (a @ b.T)[0, 0] % 2 == 1
"""


def test_a_run_uses_fused_rounding_and_check_does_not(visitor):
    cell = visitor.cell("lessons/layer-norm/", "layer_norm")
    assert cell.run(LOOPS_IN_USE).strip() == "True ['exp', 'matmul', 'tanh'] 3.0"
    answer = edited(right_answers("layer_norm")["reference"], "return ", "return is_fused() + ")
    cell.check(f"{IS_FUSED}\n{answer}")
    assert cell.root.get_attribute("data-verdict") == "pass"
    assert cell.run(f"{IS_FUSED}\nprint(is_fused())").strip() == "True"
