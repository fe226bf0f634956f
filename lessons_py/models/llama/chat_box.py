"""The chat box's way to a reply: a slice of work at a time, so that Stop need not end Python.

A request holds the whole conversation, and the ids of the reply so far. What is kept between slices
only saves work, so a new worker carries on with the same reply.
"""

import dataclasses
import time
from collections.abc import Hashable, Mapping
from typing import Any

from lessons_py.base import events
from lessons_py.base.caches import between_runs
from lessons_py.models.llama.chat_model import CONTEXT, Smol
from lessons_py.models.llama.kv_cache import Reader
from lessons_py.models.llama.sampling import Sampler, check_count
from lessons_py.models.llama.weights import load_model

SLICE_SECONDS = 0.4
CHUNK = 32  # tokens of the prompt between looks at the clock


@dataclasses.dataclass
class Kept:
    reader: Reader
    turn: Any = None  # the messages and the seed of the reply that `prompt` was made for
    prompt: list[int] = dataclasses.field(default_factory=list)


@between_runs(1)
def _kept(_identity: Hashable) -> Kept:
    """`identity` changes with the learner's functions, so no cache outlives the code that made it."""
    return Kept(Reader())


def work_on_reply(smol: Smol, request: Mapping[str, Any], identity: Hashable) -> dict[str, Any]:
    """Emit each new token. The result's "end" says why the reply is over, or is None if it is not."""
    sampler = Sampler(*(request[key] for key in ("temperature", "top_k", "top_p", "seed")))
    check_count("max_tokens", max_tokens := request["max_tokens"])
    kept, written = _kept(identity), list(request["written"])
    # A reply that is written again has a new seed, so the box lists the template as used there too.
    if kept.turn != (turn := (request["messages"], sampler.seed)):
        kept.prompt, kept.turn = smol.prompt(request["messages"]).tolist(), turn
    reader, prompt = kept.reader, kept.prompt

    def limit_reached() -> str | None:
        if len(prompt) + len(written) >= CONTEXT:
            return "context"
        return "length" if len(written) >= max_tokens else None

    began, end = time.perf_counter(), limit_reached()
    # Reading the reply's latest token is part of writing the next one.
    unread = [] if end else reader.unread(prompt + written)
    unread = unread[:-1] if written else unread
    read = 0
    while read < len(unread):
        read += len(smol.read(reader, unread[read : read + CHUNK]))
        if time.perf_counter() - began > SLICE_SECONDS:
            break
    writing_began = time.perf_counter()

    if not end and read == len(unread):
        for token in smol.tokens_after(reader, prompt, written, sampler):
            events.emit("token", **dataclasses.asdict(token))
            written = [*written, token.id]
            if (end := limit_reached()) or time.perf_counter() - began > SLICE_SECONDS:
                break
        else:
            end = "stop"

    result: dict[str, Any] = {
        "end": end,
        "read": read,
        "cached": len(reader.ids),
        "prompt_length": len(prompt),
        "context": CONTEXT,
        "read_seconds": writing_began - began,
        "write_seconds": time.perf_counter() - writing_began,
    }
    if not request["written"]:
        special, shown = set(load_model().vocabulary.special.values()), prompt[:CONTEXT]
        result["prompt"] = [
            {"id": id, "label": label, "special": id in special}
            for id, label in zip(shown, smol.labels(shown), strict=True)
        ]
    return result
