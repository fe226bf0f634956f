"""Take a trained model out of the page as a small project, and bring its weights back."""

from .packing import first_logits, save_project
from .unpacking import bring_back

__all__ = ["bring_back", "first_logits", "save_project"]
