"""The SIMD loops against NumPy's own, in the browser. The properties are in in_page/kernels.py."""

import pytest

from addnorm.paths import ROOT

SOURCE = (ROOT / "site_tests/in_page/kernels.py").read_text("utf-8")
PROPERTIES = [
    line[4:].partition("(")[0] for line in SOURCE.splitlines() if line.startswith("def check_")
]


@pytest.fixture
def cell(visitor):
    return visitor.cell()


@pytest.mark.parametrize("name", PROPERTIES)
def test_property_holds(cell, name):
    assert cell.run(f"{SOURCE}\nrun({name})").strip() == "held"


def test_without_the_kernel_numpy_uses_its_own_loops(newcomer):
    def not_wasm(handler):
        with open(handler.translate_path(handler.path), "rb") as file:
            handler.send_bytes(bytes(len(file.read())), "application/wasm")

    newcomer.host.faults["kernel-"] = not_wasm
    code = (
        "from lessons_py.runner import kernels\nprint(kernels.installed(), np.ones(3) @ np.ones(3))"
    )
    assert newcomer.cell().run(code).strip() == "[] 3.0"
