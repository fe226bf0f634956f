import numpy as np

SIMULATED = ("exponent_rounded_down",)  # their code only imitates the bug


def _table(length, exponents, base=10000.0, first=0, even=np.sin, odd=np.cos):
    angles = np.arange(first, first + length)[:, None] / base**exponents
    return np.where(np.arange(len(exponents)) % 2, odd(angles), even(angles))


def _exponents(d_model):
    return np.arange(d_model) // 2 * 2 / d_model


def exponent_2j_for_column_j(length, d_model):
    """The exponent is 2j / d_model for column j.

    In the formula, i counts pairs of columns, not columns. Yours slow down twice as fast, and no
    sine shares its angle with its cosine. For column j, i is j // 2.
    """
    return _table(length, 2 * np.arange(d_model) / d_model)


def exponent_j_for_column_j(length, d_model):
    """Each cosine has a different angle from its sine.

    The exponent is j / d_model for column j, which is right only in the even columns. Columns 2i
    and 2i + 1 both use 2i / d_model.
    """
    return _table(length, np.arange(d_model) / d_model)


def exponent_doubled(length, d_model):
    """The exponent is twice what it should be.

    If you count 0, 2, 4, ..., those numbers are already 2i. Do not multiply them by 2 again.
    """
    return _table(length, 2 * _exponents(d_model))


def exponent_halved(length, d_model):
    """The exponent is half what it should be.

    Pair i uses 2i / d_model, not i / d_model. Without the 2, the slowest wave repeats far too soon.
    """
    return _table(length, _exponents(d_model) / 2)


def exponent_rounded_down(length, d_model):
    """Every pair has the same frequency.

    The angle is just the position, in every column. Divide it by 10000 ** (2i / d_model), with /
    and not //, which would round each exponent down to 0.
    """
    return _table(length, np.zeros(d_model))


def frequencies_rise(length, d_model):
    """The waves speed up from left to right.

    They should slow down. Divide the position by 10000 ** (2i / d_model). If you multiply, or go
    through exp and log, the exponent needs a minus sign.
    """
    return _table(length, -_exponents(d_model))


def two_halves(length, d_model):
    """The sines and cosines are in two halves, which is another convention.

    It holds the same numbers and trains as well, but weights trained with one order do not fit the
    other. Here they alternate: sines go in the columns [:, 0::2], and cosines in [:, 1::2].
    """
    pe = _table(length, _exponents(d_model))
    return np.concatenate([pe[:, 0::2], pe[:, 1::2]], axis=1)


def sine_and_cosine_swapped(length, d_model):
    """The sines and cosines have changed places.

    Columns count from 0, which is even and holds a sine. Row 0 should read 0, 1, 0, 1, ...
    """
    return _table(length, _exponents(d_model), even=np.cos, odd=np.sin)


def sines_only(length, d_model):
    """The odd columns hold sines too.

    Each pair then says the same thing twice. Put the cosine of the angle in the odd column.
    """
    return _table(length, _exponents(d_model), odd=np.sin)


def positions_from_one(length, d_model):
    """The positions are counted from 1.

    Every row holds what belongs in the next. Count from 0, with np.arange(length).
    """
    return _table(length, _exponents(d_model), first=1)


def base_of_1000(length, d_model, *, base=1000.0):
    """The base is {base:g}.

    It should be 10000, with four zeros. The base sets how slow the slowest wave is.
    """
    return _table(length, _exponents(d_model), base=base)


def all_zeros(length, d_model):
    """The table is still all zeros.

    Begin with the angles: one for each position and each pair of columns.
    """
    return np.zeros((length, d_model))


def exponents_end_at_1(length, d_model):
    """The exponents run all the way to 1, which is another convention.

    np.linspace includes its end, but the last pair's exponent is (d_model - 2) / d_model. Use
    np.arange(0, d_model, 2) / d_model.
    """
    return _table(length, np.linspace(0, 1, d_model // 2).repeat(2))
