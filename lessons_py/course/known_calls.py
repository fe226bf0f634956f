"""The functions and methods, by name, whose effects are known. Any other call may do anything.

A name that is missing here only costs time, so add one only if it is sure.
"""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# They change nothing, and the result shares nothing with what they were given.
MAKING = _names(
    """print len range int float bool str repr round abs any all isinstance callable ord chr format
    heatmap lines bars scatter hist image progress slider toggle textbox perf_counter time
    zeros ones eye full arange linspace zeros_like ones_like mean std var norm argmax argmin argsort
    exp log log2 sqrt tanh sin cos maximum minimum clip dot matmul outer where allclose
    join lower upper strip replace startswith endswith index seed save
    encode decode labels reply generate logits embed prompt activations text read names"""
)
# They change nothing, but the result may be a part of what they were given, or hold one.
SHARING = _names(
    """list tuple dict set sorted sum min max choice remember value_and_grad Counter most_common
    items keys values get fromkeys copy deepcopy split tolist item array asarray astype reshape ravel flatten
    transpose swapaxes squeeze stack concatenate tril triu einsum rearrange
    permutation softmax attention layer_norm gelu cross_entropy sublayers streams without_heads"""
)
# Any use of the result may change it.
MOVING = _names("zip enumerate reversed iter count stream default_rng RandomState")
# Methods that change only their own object, which may keep what they were given.
STORING = _names("append extend insert update setdefault pop")
# Methods of a random generator, which is MOVING. The result is new.
DRAWING = _names("normal standard_normal uniform integers random rand randn randint")
# Their first argument is used up, so an iterator that is made there does not last.
CONSUMING = _names("list tuple dict set sorted sum min max")
# Their first argument is a function that gets called.
CALLING = _names("remember value_and_grad")
# What they set holds for every later line.
SETTING = _names("set_printoptions seterr setrecursionlimit simplefilter filterwarnings")

# With these, code can use a variable without naming it.
REFLECTING = _names(
    """eval exec globals locals vars dir builtins modules inspect __main__ __import__ __builtins__
    __globals__ f_globals"""
)
# Modules whose functions keep nothing between calls, except in what they are given.
STATELESS = _names(
    """numpy einops lessons_py math collections itertools functools operator heapq bisect copy re
    json string textwrap time dataclasses typing types pprint statistics"""
)
# NumPy's ways to files, and to the global random generator.
OUTSIDE = _names(
    "random save savez savez_compressed savetxt load loadtxt genfromtxt tofile fromfile"
)
# An argument after their inputs may be where the result goes, as in np.exp(x, x). So with any ufunc.
FILLING = _names("dot outer clip round sum mean std var min max any all concatenate stack")
