"""The sizes that tell one Llama from another, and a checkpoint: a config with pinned weights."""

from dataclasses import dataclass

from lessons_py.models import Model, all_models

# The course's name for each weight of a block, and the module that holds it in `transformers`.
BLOCK_MODULES = {
    "norm1.gamma": "input_layernorm",
    "attention.w_q": "self_attn.q_proj",
    "attention.w_k": "self_attn.k_proj",
    "attention.w_v": "self_attn.v_proj",
    "attention.w_o": "self_attn.o_proj",
    "norm2.gamma": "post_attention_layernorm",
    "feed_forward.w_gate": "mlp.gate_proj",
    "feed_forward.w_up": "mlp.up_proj",
    "feed_forward.w_down": "mlp.down_proj",
}


@dataclass(frozen=True)
class LlamaConfig:
    """The names are those of config.json. A run needs them before it has downloaded anything."""

    vocab_size: int
    hidden_size: int
    intermediate_size: int
    num_hidden_layers: int
    num_attention_heads: int
    num_key_value_heads: int
    rope_theta: float
    # Ours, and at most max_position_embeddings. The KV cache takes tens of kB for each position,
    # and twice that as it grows.
    context: int = 2048

    @property
    def head_dim(self) -> int:
        return self.hidden_size // self.num_attention_heads

    @property
    def block_shapes(self) -> dict[str, tuple[int, ...]]:
        """Of the weights that BLOCK_MODULES names. A matrix is (in, out), as in `x @ w`."""
        width, inner = self.hidden_size, self.intermediate_size
        shared = self.num_key_value_heads * self.head_dim
        return {
            "norm1.gamma": (width,),
            "attention.w_q": (width, width),
            "attention.w_k": (width, shared),
            "attention.w_v": (width, shared),
            "attention.w_o": (width, width),
            "norm2.gamma": (width,),
            "feed_forward.w_gate": (width, inner),
            "feed_forward.w_up": (width, inner),
            "feed_forward.w_down": (inner, width),
        }


@dataclass(frozen=True, kw_only=True)
class Checkpoint(Model):
    """What the model.py of a Llama declares as MODEL. Its folder needs no packer."""

    config: LlamaConfig
    is_default: bool = False  # whether it is the one that is meant where a call names no model
    family: str = "llama"

    @property
    def name(self) -> str:
        return next(name for name, model in all_models().items() if model is self)


def all_checkpoints() -> list[Checkpoint]:
    return [model for model in all_models().values() if isinstance(model, Checkpoint)]


def default_checkpoint() -> Checkpoint:
    return next(checkpoint for checkpoint in all_checkpoints() if checkpoint.is_default)
