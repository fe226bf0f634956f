"""SmolLM2-135M-Instruct, run by the course's functions. Cells have it as `smol`."""

from __future__ import annotations

import codecs
import contextlib
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import islice
from types import SimpleNamespace
from typing import Any

import numpy as np

from lessons_py.base import events
from lessons_py.base.trees import map_leaves
from lessons_py.models.llama.kv_cache import CHUNK, Reader
from lessons_py.models.llama.prompting import Message, prompt_ids
from lessons_py.models.llama.sampling import Alternative, Sampler, Token, check_count, likeliest
from lessons_py.models.llama.weights import BASE, NUM_HEADS, VOCABULARY_SIZE, load_model
from lessons_py.models.smol_tokenizer.tokenizer import Tokenizer
from lessons_py.numerics.int8 import Rows
from lessons_py.transformer.aliases import Array, Weights

Ids = Sequence[int] | Array

# The model has 8,192 positions, but the cache takes 46 kB for each, and twice that as it grows.
CONTEXT = 2048
STOP_IDS = (0, 2)  # <|endoftext|> and <|im_end|>
SLOW_WEIGHTS = (
    "Some of the code turns an 8-bit matrix back into floats each time it runs. That gives the right "
    "result, but slowly. These forms use the 8 bits directly: table[ids], and a product with "
    "a whole matrix, by @, dot, einsum, tensordot or inner."
)


class Smol:
    """A small chat model. Try smol.reply([{"role": "user", "content": "Hello!"}], 20)."""

    context, num_heads, base = CONTEXT, NUM_HEADS, BASE

    def __init__(self, course: SimpleNamespace) -> None:
        self.course = course
        self.tokenizer = Tokenizer(course, lambda: load_model().vocabulary)
        self.tokens_read = 0  # how many positions it has computed, in this run
        self._reader: Reader | None = None
        self._has_warned = False

    @property
    def weights(self) -> Weights:
        """The `p` that `llama` takes. It is read-only, and its matrices stay in 8 bits."""
        return map_leaves(lambda leaf: leaf, load_model().weights)  # fresh dicts, safe to change

    def using(self, course: SimpleNamespace) -> Smol:
        """The same weights, run by other functions: smol.using(bind({"rope": f}, yours=False))."""
        return Smol(course)

    def encode(self, text: str) -> Array:
        """The ids of a text's tokens, with no template added."""
        return self.tokenizer.encode(text)

    def decode(self, ids: Ids) -> str:
        """The text of some ids."""
        return self.tokenizer.decode(ids)

    def labels(self, ids: Ids) -> list[str]:
        """Each token's text. A byte that is not a whole character is shown like <0xF0>."""
        return self.tokenizer.labels(ids)

    def prompt(self, messages: Sequence[Message]) -> Array:
        """A conversation's ids, by way of chat_template. Special tokens in a message stay text."""
        special = load_model().vocabulary.special
        ids = prompt_ids(messages, self.course.chat_template, self.tokenizer, special)
        return np.array(ids, np.int32)

    def logits(self, ids: Ids) -> Array:
        """(T,) ids -> (T, V) scores for the token after each."""
        given, reader = _checked(ids), Reader(every_token=True, weights=self.weights)
        logits = np.empty((len(given), VOCABULARY_SIZE), np.float32)
        for start in range(0, len(given), CHUNK):
            _report(start, len(given))
            logits[start : start + CHUNK] = self.read(reader, given[start : start + CHUNK])
        return logits

    def generate(self, ids: Ids, steps: int) -> Array:
        """Exactly `steps` new ids, each the likeliest. A stop token does not end them."""
        check_count("steps", steps)
        text, reader = _checked(ids, room=steps), Reader(weights=self.weights)
        for _ in range(steps):
            text = [*text, Sampler().choose(self.course, self._scores(reader, text), 0)[0]]
        return np.array(text[len(text) - steps :], np.int32)

    def stream(
        self,
        ids: Ids,
        max_tokens: int,
        temperature: float = 0,
        top_k: int | None = None,
        top_p: float | None = None,
        seed: int = 0,
    ) -> Iterator[Token]:
        """Yield the tokens after `ids` one by one, until a stop token, max_tokens or a full context.

        The KV cache stays until the run ends, so a text that begins like the last is read sooner.
        """
        check_count("max_tokens", max_tokens)
        self._reader = self._reader or Reader(weights=self.weights)
        sampler = Sampler(temperature, top_k, top_p, seed)
        return self._until_the_end(self._reader, _checked(ids, room=1), max_tokens, sampler)

    def reply(
        self,
        messages: Sequence[Message],
        max_tokens: int,
        temperature: float = 0,
        top_k: int | None = None,
        top_p: float | None = None,
        seed: int = 0,
    ) -> str:
        """The assistant's next message, after a list of {"role": ..., "content": ...}."""
        tokens = self.stream(self.prompt(messages), max_tokens, temperature, top_k, top_p, seed)
        return "".join(token.text for token in tokens)

    def chat(self, request: Mapping[str, Any], identity: Hashable) -> dict[str, Any]:
        """For the chat box: a fraction of a second's work on a reply. See turn.py."""
        from lessons_py.models.llama.chat_box import work_on_reply

        return work_on_reply(self, request, identity)

    def read(self, reader: Reader, ids: list[int]) -> Array:
        with self.watching_for_floats():
            logits = reader.read(self.course, ids)
        self.tokens_read += len(ids)
        return logits

    @contextlib.contextmanager
    def watching_for_floats(self) -> Iterator[None]:
        """Say, once in a run, that some code is slow because it turns a matrix back into floats."""
        expansions = Rows.expansions
        yield
        if Rows.expansions > expansions and not self._has_warned:
            self._has_warned = True
            events.emit("notice", text=SLOW_WEIGHTS)

    def tokens_after(
        self, reader: Reader, prompt: list[int], written: list[int], sampler: Sampler
    ) -> Iterator[Token]:
        """The tokens that follow the prompt and what is already written, up to a stop token."""
        bytes_of = load_model().vocabulary.bytes_of
        characters = codecs.getincrementaldecoder("utf-8")(errors="replace")
        characters.decode(b"".join(map(bytes_of, written)))  # it may end inside a character
        text = prompt + written
        while True:
            logits = self._scores(reader, text)
            chosen, shares = sampler.choose(self.course, logits, len(text))
            if chosen in STOP_IDS:
                return
            ids, own = likeliest(logits, chosen)
            labels = dict(zip(ids, self.labels(ids), strict=True))
            others = [Alternative(i, labels[i], float(shares[i]), float(own[i])) for i in ids]
            whole = characters.decode(bytes_of(chosen))
            yield Token(chosen, labels[chosen], whole, float(shares[chosen]), others)
            text = [*text, chosen]

    def _until_the_end(
        self, reader: Reader, prompt: list[int], max_tokens: int, sampler: Sampler
    ) -> Iterator[Token]:
        room, count = CONTEXT - len(prompt), 0
        for token in islice(self.tokens_after(reader, prompt, [], sampler), min(room, max_tokens)):
            count += 1
            yield token
        if count == room < max_tokens:
            notice = f"The reply was cut short: the context of {CONTEXT:,} tokens is full."
            events.emit("notice", text=notice)

    def _scores(self, reader: Reader, ids: list[int]) -> Array:
        """The logits for the token after `ids`."""
        unread = reader.unread(ids)
        for start in range(0, len(unread), CHUNK):
            _report(start, len(unread))
            self.read(reader, unread[start : start + CHUNK])
        if len(unread) > CHUNK:
            _report(len(unread), len(unread))
        return reader.logits


def _report(done: int, total: int) -> None:
    if total > CHUNK:
        events.progress(done, total, "Reading")


def _checked(ids: Ids, room: int = 0) -> list[int]:
    """The ids as a list. `room` more must fit in the context, and need a token to follow."""
    if isinstance(ids, str):
        raise TypeError("This takes ids, and not text. smol.encode(text) gives them.")
    array = np.asarray(ids)
    if array.ndim != 1 or (array.size and array.dtype.kind not in "iu"):
        raise TypeError(f"Ids are whole numbers of shape (T,), not {array.dtype} of {array.shape}.")
    if room and not array.size:
        raise ValueError("There are no ids. The model needs at least one token to go on from.")
    if len(array) + room > CONTEXT:
        more = f", with {room:,} to follow" if room else ""
        raise ValueError(
            f"That is {len(array):,} tokens{more}, and the context holds {CONTEXT:,}. Shorten it."
        )
    if (unknown := array[(array < 0) | (array >= VOCABULARY_SIZE)]).size:
        raise ValueError(f"No token has the id {unknown[0]}. They go up to {VOCABULARY_SIZE - 1}.")
    return array.tolist()
