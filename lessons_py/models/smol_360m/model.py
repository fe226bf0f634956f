from lessons_py.models.llama.chat_box import ChatBoxModel
from lessons_py.models.llama.config import Checkpoint, LlamaConfig

MODEL: Checkpoint = Checkpoint(
    repository="HuggingFaceTB/SmolLM2-360M-Instruct",
    revision="a10cc1512eabd3dde888204e902eca88bddb4951",
    sha256={
        "config.json": "224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee",
        "model.safetensors": "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e",
        "tokenizer.json": "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
    },
    config=LlamaConfig(
        vocab_size=49_152,
        hidden_size=960,
        intermediate_size=2560,
        num_hidden_layers=32,
        num_attention_heads=15,
        num_key_value_heads=5,
        rope_theta=100_000.0,
    ),
    makers="Hugging Face",
    licence="Apache-2.0",
    used_for="a second choice in [the chat box](../lessons/chat-model.md) if the host has added it, with its weights rounded to 8 bits",
    variable="ADDNORM_SMOL_360M",
    in_package=False,
    optional=True,
    glue=lambda course: ChatBoxModel(MODEL, course),
)
