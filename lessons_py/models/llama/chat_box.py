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
from lessons_py.models.llama.chat_model import ChatModel
from lessons_py.training.decoding import Sampler, check_count
from lessons_py.training.kv_cache import KVCache

SLICE_SECONDS = 0.4
PREFILL_CHUNK = 32  # tokens of the prompt between looks at the clock


class ChatBoxModel(ChatModel):
    """A chat model. Try its reply([{"role": "user", "content": "Hello!"}], 20)."""

    takes_adapter = True  # so the box offers one

    def chat(self, request: Mapping[str, Any], identity: Hashable) -> dict[str, Any]:
        """For the chat box: a fraction of a second's work on a reply."""
        model: ChatModel = self
        adapter = None
        if name := request.get("adapter"):
            from lessons_py.models.llama.fine_tuning import adapted, storage  # few chats need it

            if name not in request["files"]:
                raise FileNotFoundError(
                    f"The adapter {name} is no longer among your files. Choose another, or "
                    "restore it in Your work."
                )
            adapter = request["files"].read(name)
            model = adapted(self, storage.from_bytes(adapter, name))
        return _work_on_reply(model, request, _session((self.checkpoint.name, adapter, identity)))


@dataclasses.dataclass
class Session:
    """What one slice leaves for the next."""

    cache: KVCache | None = None
    turn: Any = None  # the messages and the seed of the reply that `prompt` was made for
    prompt: list[int] = dataclasses.field(default_factory=list)


@between_runs(1)
def _session(_made_by: Hashable) -> Session:
    """Keys and values are good only for the checkpoint, adapter and functions that made them."""
    return Session()


def _work_on_reply(
    model: ChatModel, request: Mapping[str, Any], session: Session
) -> dict[str, Any]:
    """Emit each new token. The result's "end" says why the reply is over, or is None if it is not."""
    sampler = Sampler(*(request[key] for key in ("temperature", "top_k", "top_p", "seed")))
    check_count("max_tokens", max_tokens := request["max_tokens"])
    # A reply that is written again has a new seed, so the box lists the template as used there too.
    if session.turn != (turn := (request["messages"], sampler.seed)):
        session.prompt, session.turn = model.prompt(request["messages"]).tolist(), turn
    cache = session.cache = session.cache or model.new_cache()
    prompt, written = session.prompt, list(request["written"])

    def limit_reached() -> str | None:
        if len(prompt) + len(written) >= model.context:
            return "context"
        return "length" if len(written) >= max_tokens else None

    began, end = time.perf_counter(), limit_reached()
    known = prompt + written[:-1]  # the reply's latest token goes in with the next decode step
    prefilled = 0
    for logits in () if end else cache.prefill(model.forward, known, PREFILL_CHUNK):
        prefilled += len(logits)
        if time.perf_counter() - began > SLICE_SECONDS:
            break
    decode_began = time.perf_counter()

    if not end and cache.ids == known:
        for token in model.tokens_after(cache, prompt, written, sampler):
            others = [vars(each) for each in token.alternatives]  # asdict takes far longer
            events.emit("token", **vars(token) | {"alternatives": others})
            written = [*written, token.id]
            if (end := limit_reached()) or time.perf_counter() - began > SLICE_SECONDS:
                break
        else:
            end = "stop"

    result: dict[str, Any] = {
        "end": end,
        "read": prefilled,
        "cached": len(cache.ids),
        "prompt_length": len(prompt),
        "context": model.context,
        "read_seconds": decode_began - began,
        "write_seconds": time.perf_counter() - decode_began,
    }
    if not request["written"]:
        special, shown = set(model.special_ids.values()), prompt[: model.context]
        result["prompt"] = [
            {"id": id, "label": label, "special": id in special}
            for id, label in zip(shown, model.labels(shown), strict=True)
        ]
    return result
