from lessons_py.models.llama.chat_box import ChatBoxModel
from lessons_py.models.llama.config import Checkpoint, LlamaConfig

MODEL: Checkpoint = Checkpoint(
    repository="HuggingFaceTB/SmolLM2-135M-Instruct",
    revision="12fd25f77366fa6b3b4b768ec3050bf629380bac",
    # Hosts keep folders with just these two files, so config.json is checked only if it is there.
    sha256={
        "model.safetensors": "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c",
        "tokenizer.json": "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
    },
    config=LlamaConfig(
        vocab_size=49_152,
        hidden_size=576,
        intermediate_size=1536,
        num_hidden_layers=30,
        num_attention_heads=9,
        num_key_value_heads=3,
        rope_theta=100_000.0,
    ),
    makers="Hugging Face",
    licence="Apache-2.0",
    used_for="[the chat model](../lessons/chat-model.md), with its weights rounded to 8 bits",
    variable="ADDNORM_SMOL",
    in_package=False,
    is_default=True,
    glue=lambda course: ChatBoxModel(MODEL, course),
)
