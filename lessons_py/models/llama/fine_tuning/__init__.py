"""Fine-tune the chat model with LoRA. Cells get this as `from lessons_py import fine_tuning`."""

from .adapter import Adapter, new_adapter
from .applying import adapted, merged
from .pairs import Pair, ids_of, read_pairs
from .peft_export import save_for_peft
from .storage import EXAMPLES, load, new_name, save, saved_pairs
from .training import train

__all__ = [
    "EXAMPLES",
    "Adapter",
    "Pair",
    "adapted",
    "ids_of",
    "load",
    "merged",
    "new_adapter",
    "new_name",
    "read_pairs",
    "save",
    "save_for_peft",
    "saved_pairs",
    "train",
]
