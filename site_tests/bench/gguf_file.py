"""The chat model's checkpoint in the format of wllama, which is llama.cpp built for the browser."""

import json

import gguf

from lessons_py.models.llama.packer import read_checkpoint
from lessons_py.models.smol.model import MODEL

Q8_0 = gguf.GGMLQuantizationType.Q8_0
THEIR_NAMES = {
    "table": "token_embd",
    "norm.gamma": "output_norm",
    "norm1.gamma": "attn_norm",
    "norm2.gamma": "ffn_norm",
    "attention.w_o": "attn_output",
    **{f"attention.w_{part}": f"attn_{part}" for part in "qkv"},
    **{f"feed_forward.w_{part}": f"ffn_{part}" for part in ("gate", "up", "down")},
}


def write_gguf(checkpoint, path):
    """The same checkpoint, with its matrices as Q8_0."""
    file, config = gguf.GGUFWriter(path, "llama"), MODEL.config
    file.add_block_count(config.num_hidden_layers)
    file.add_context_length(8192)
    file.add_embedding_length(config.hidden_size)
    file.add_feed_forward_length(config.intermediate_size)
    file.add_head_count(config.num_attention_heads)
    file.add_head_count_kv(config.num_key_value_heads)
    file.add_rope_freq_base(config.rope_theta)
    file.add_layer_norm_rms_eps(1e-5)

    tokenizer = json.loads((checkpoint / "tokenizer.json").read_text("utf-8"))
    ids, special = tokenizer["model"]["vocab"], len(tokenizer["added_tokens"])
    file.add_tokenizer_model("gpt2")
    file.add_tokenizer_pre("smollm")
    file.add_token_list(sorted(ids, key=ids.get))
    kinds = [gguf.TokenType.CONTROL] * special + [gguf.TokenType.NORMAL] * (len(ids) - special)
    file.add_token_types(kinds)
    file.add_token_merges(tokenizer["model"]["merges"])
    file.add_bos_token_id(1)
    file.add_eos_token_id(2)
    file.add_add_bos_token(False)

    for name, values in read_checkpoint(checkpoint, config):
        layer, _, rest = name.partition(".")
        theirs = f"blk.{layer}.{THEIR_NAMES[rest]}" if layer.isdigit() else THEIR_NAMES[name]
        if name.endswith(("w_q", "w_k")):  # llama.cpp's RoPE pairs neighbours, and not halves
            halves = (-1, 2, config.head_dim // 2, config.hidden_size)
            values = values.reshape(halves).swapaxes(1, 2).reshape(values.shape)
        if values.ndim == 1:
            file.add_tensor(f"{theirs}.weight", values)
        else:
            file.add_tensor(f"{theirs}.weight", gguf.quantize(values, Q8_0), raw_dtype=Q8_0)
    file.write_header_to_file()
    file.write_kv_data_to_file()
    file.write_tensors_to_file()
    file.close()
