"""Take a trained model out of the page as a small project, and bring its weights back."""

from lessons_py.training.own_model.inference import first_logits

from .packing import save_project
from .unpacking import bring_back

__all__ = ["bring_back", "first_logits", "save_project"]
