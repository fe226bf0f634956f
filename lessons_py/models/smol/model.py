from lessons_py.models import Model
from lessons_py.models.llama.chat_model import Smol

MODEL = Model(
    repository="HuggingFaceTB/SmolLM2-135M-Instruct",
    revision="12fd25f77366fa6b3b4b768ec3050bf629380bac",
    sha256={
        "model.safetensors": "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c",
        "tokenizer.json": "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
    },
    makers="Hugging Face",
    licence="Apache-2.0",
    used_for="[the chat model](../lessons/chat-model.md), with its weights rounded to 8 bits",
    variable="ADDNORM_SMOL",
    in_package=False,
    glue=Smol,
)
