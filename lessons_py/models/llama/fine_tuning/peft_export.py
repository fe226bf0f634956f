"""An adapter in the format of Hugging Face's PEFT: its two files, in one zip."""

import io
import json
import zipfile

import numpy as np

from lessons_py.base import safetensors
from lessons_py.base.files import Files
from lessons_py.models.llama.config import BLOCK_MODULES

from .adapter import MATRICES, Adapter, check_adapter

MODULES = {name: BLOCK_MODULES[f"{sublayer}.{name}"] for name, sublayer in MATRICES.items()}


def save_for_peft(files: Files, adapter: Adapter) -> str:
    """Save a zip that PeftModel.from_pretrained opens once it is unpacked. Return its name."""
    check_adapter(adapter)
    contents = {
        "adapter_config.json": _config(adapter),
        "adapter_model.safetensors": _weights(adapter),
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in contents.items():
            # A ZipInfo has a fixed date, so saving the same adapter again adds no file.
            archive.writestr(zipfile.ZipInfo(name), content)
    return files.add("peft-adapter", ".zip", packed.getvalue())


def _config(adapter: Adapter) -> bytes:
    config = {
        "peft_type": "LORA",
        "task_type": "CAUSAL_LM",
        "base_model_name_or_path": adapter.checkpoint.repository,
        "revision": adapter.checkpoint.revision,
        "r": adapter.rank,
        "lora_alpha": adapter.alpha,
        "lora_dropout": 0.0,
        "bias": "none",
        "target_modules": [module.partition(".")[2] for module in MODULES.values()],
        "layers_to_transform": list(adapter.layers),
        "layers_pattern": "layers",
        "inference_mode": True,
    }
    return f"{json.dumps(config, indent=2)}\n".encode()


def _weights(adapter: Adapter) -> bytes:
    """nn.Linear stores (out, in), so lora_A and lora_B are the transposes of a and b."""
    arrays = {
        f"base_model.model.model.layers.{layer}.{module}.lora_{part.upper()}.weight": np.asarray(
            block[name][part].T, np.float32
        )
        for layer, block in zip(adapter.layers, adapter.weights, strict=True)
        for name, module in MODULES.items()
        for part in "ab"
    }
    return safetensors.pack(arrays, {"format": "pt"})
