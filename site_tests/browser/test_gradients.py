"""The page has another NumPy than the desktop, and 32-bit indices."""

import pytest

from addnorm.paths import ROOT


def test_every_idiom_differentiates_in_the_page_too(visitor):
    files = [ROOT / "site_tests/in_page" / name for name in ("slopes.py", "numpy_idioms.py")]
    check = """
for idiom in IDIOMS:
    try:
        check_gradient(*as_function(idiom))
    except Exception as error:
        print(idiom, repr(error))
print(len(IDIOMS) > 200)
"""
    code = "\n".join([*(file.read_text("utf-8") for file in files), check])
    assert visitor.cell().run(code).strip() == "True"


@pytest.mark.slow
def test_a_long_chain_of_steps_does_not_overflow_the_stack(visitor):
    code = """
def f(x):
    filled = np.zeros(2)
    for _ in range(10_000):
        x = x[::-1] + 1
        filled[0] += x[0]
    return filled.sum()
value_and_grad(f)(np.ones(2))[1]
"""
    assert visitor.cell().run(code).strip() == "array([5000., 5000.])"
