"""Turn any of NumPy's matrix products into `@`.

`subscripts.py` restates a call of np.dot, np.inner or np.tensordot as an einsum, and `plan.py`
computes an einsum with `@`. The page's NumPy, the gradients and the 8-bit weights all use them.
"""
