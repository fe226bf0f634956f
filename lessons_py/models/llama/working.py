"""The arithmetic that gave one number of a Llama's activations, for the explorer to show."""

from collections.abc import Sequence

import numpy as np

from lessons_py.models.explorable import Activations, Worked
from lessons_py.models.llama.hooked_pass import Llama
from lessons_py.transformer import silu
from lessons_py.transformer.aliases import Array
from lessons_py.transformer.multi_head import merge_heads

TERMS = 3  # of a long sum, the largest so many are written out


def _n(value: float) -> str:
    return (f"{value:,.0f}" if abs(value) >= 1000 else f"{value + 0:.3g}").replace("-", "−")


def _sum_of_products(what: str, a: Array, b: Array, total: float) -> list[str]:
    products = a * b
    largest = np.argsort(-abs(products), kind="stable")[:TERMS]
    terms = [f"({_n(a[i])} × {_n(b[i])})" for i in largest]
    if len(a) <= TERMS:
        return [f"{what}:", f"{' + '.join(terms)} = {_n(total)}"]
    terms.append(f"({_n(total - products[largest].sum())} from the other {len(a) - TERMS:,})")
    return [f"{what}, largest terms first:", f"{' + '.join(terms)} = {_n(total)}"]


class Working:
    """The method `_NAME` works out a number of the hook points that end in NAME."""

    def __init__(self, model: Llama, kept: Activations, ids: Array, point: str) -> None:
        self.model, self.kept, self.ids = model, kept, ids
        *path, self.name = point.split(".")
        self.p = model.weights
        self.block = int(path[1]) if path else len(self.p["blocks"])
        self.sublayer = path[2] if path[2:] else ""
        self.w = self.p["blocks"][self.block] if path else self.p

    def of(self, index: Sequence[int]) -> Worked:
        return getattr(self, f"_{self.name}")(*index)

    def _at(self, name: str) -> Array:
        return self.kept[f"blocks.{self.block}.{name}"]

    def _near(self, name: str) -> Array:
        return self._at(f"{self.sublayer}.{name}")

    def _stream_before(self) -> Array:
        if self.sublayer == "feed_forward":
            return self._at("middle")
        return self.kept[f"blocks.{self.block - 1}.stream" if self.block else "embedding"]

    def _product(self, what: str, x: Array, matrix: str, column: int) -> Worked:
        w = self.w[self.sublayer][matrix]
        total = (x[None] @ w)[0, column]  # as the pass does it, so that the rounding is the same
        words = f"The dot product of {what} and column {column} of {matrix}"
        return _sum_of_products(words, x, w.T[column], total), total

    def _projection(self, matrix: str, token: int, column: int) -> Worked:
        return self._product("normed", self._near("normed")[token], matrix, column)

    def _embedding(self, token: int, feature: int) -> Worked:
        id = self.ids[token]
        value = self.p["table"][id][feature]
        return [
            "It is looked up by the token's id:",
            f"table[{id}, {feature}] = {_n(value)}",
        ], value

    def _normed(self, token: int, feature: int) -> Worked:
        x = self._stream_before()[token]
        norm = {"attention": "norm1", "feed_forward": "norm2", "": "norm"}[self.sublayer]
        rms, gamma = np.sqrt(np.mean(x * x) + 1e-5), self.w[norm]["gamma"][feature]
        value = x[feature] / rms * gamma
        words = f"The stream's feature, over the root mean square of all {len(x):,}, times gamma:"
        return [words, f"{_n(x[feature])} / {_n(rms)} × {_n(gamma)} = {_n(value)}"], value

    def _rotated(self, matrix: str, head: int, token: int, feature: int) -> Worked:
        size = self._near("q").shape[-1]
        half = size // 2
        partner, sign = (feature + half, -1) if feature < half else (feature - half, 1)
        lines, own = self._projection(matrix, token, head * size + feature)
        _, other = self._projection(matrix, token, head * size + partner)
        angle = token * self.model.base ** (-(feature % half) / half)
        value = own * np.cos(angle) + sign * other * np.sin(angle)
        return [
            *lines,
            f"RoPE rotates that together with feature {partner}, by the angle for position {token}:",
            f"({_n(own)} × cos {_n(angle)}) {'+' if sign > 0 else '−'} "
            f"({_n(other)} × sin {_n(angle)}) = {_n(value)}",
        ], value

    def _q(self, head: int, token: int, feature: int) -> Worked:
        return self._rotated("w_q", head, token, feature)

    def _k(self, group: int, token: int, feature: int) -> Worked:
        return self._rotated("w_k", group, token, feature)

    def _v(self, group: int, token: int, feature: int) -> Worked:
        return self._projection("w_v", token, group * self._near("v").shape[-1] + feature)

    def _shared(self, name: str, head: int) -> Array:
        groups = self._near(name)
        return groups[head * len(groups) // self.model.num_heads]

    def _scores(self, head: int, query: int, key: int) -> Worked:
        if key > query:
            return ["The key comes after the query, so the causal mask hides it:", "−∞"], -np.inf
        q, k = self._near("q")[head, query], self._shared("k", head)[key]
        value = q @ k / len(q) ** 0.5
        lines = _sum_of_products("The dot product of the query and the key", q, k, q @ k)
        scaled = f"{_n(q @ k)} / √{len(q)} = {_n(value)}"
        return [*lines, "Divided by the root of the head's size:", scaled], value

    def _weights(self, head: int, query: int, key: int) -> Worked:
        if key > query:
            return ["The causal mask has made its score −∞:", "exp(−∞) = 0"], 0
        scores = self._near("scores")[head, query]
        powers = np.exp(scores - scores.max())
        value = powers[key] / powers.sum()
        return [
            "The exp of its score less the row's largest, over the sum of those for the whole row:",
            f"exp({_n(scores[key])} − ({_n(scores.max())})) / {_n(powers.sum())} = {_n(value)}",
        ], value

    def _heads(self, head: int, token: int, feature: int) -> Worked:
        weights = self._near("weights")[head, token, : token + 1]
        values = self._shared("v", head)[: token + 1, feature]
        words = f"Each token's attention weight, times feature {feature} of its value"
        return _sum_of_products(words, weights, values, weights @ values), float(weights @ values)

    def _gate(self, token: int, unit: int) -> Worked:
        lines, total = self._projection("w_gate", token, unit)
        with np.errstate(over="ignore"):
            value = silu(np.array([total]))[0]
        return [*lines, "Through the non-linearity:", f"silu({_n(total)}) = {_n(value)}"], value

    def _up(self, token: int, unit: int) -> Worked:
        return self._projection("w_up", token, unit)

    def _hidden(self, token: int, unit: int) -> Worked:
        gate, up = (self._near(name)[token, unit] for name in ("gate", "up"))
        words = "The unit's gate, times its up projection:"
        return [words, f"{_n(gate)} × {_n(up)} = {_n(gate * up)}"], gate * up

    def _update(self, token: int, feature: int) -> Worked:
        if self.sublayer == "attention":
            merged = merge_heads(self._near("heads"))[token]
            return self._product("the heads' outputs", merged, "w_o", feature)
        return self._product("hidden", self._near("hidden")[token], "w_down", feature)

    def _residual(self, token: int, feature: int) -> Worked:
        value = self._stream_before()[token, feature]
        return ["The stream as it was before this sublayer:", _n(value)], value

    def _added(self, sublayer: str, token: int, feature: int) -> Worked:
        x, update = (self._at(f"{sublayer}.{n}")[token, feature] for n in ("residual", "update"))
        words = "The stream, plus the update:"
        return [words, f"{_n(x)} + ({_n(update)}) = {_n(x + update)}"], x + update

    def _middle(self, token: int, feature: int) -> Worked:
        return self._added("attention", token, feature)

    def _stream(self, token: int, feature: int) -> Worked:
        return self._added("feed_forward", token, feature)

    def _logits(self, token: int, id: int) -> Worked:
        x, table = self.kept["normed"][token], self.p["table"]
        total = (x[None] @ table.T)[0, id]
        words = f"The dot product of the final normed stream and the embedding of token {id}"
        return _sum_of_products(words, x, table[id], total), total
