"""The chat box, `::: chat ID model=NAME`. web/chat/ brings it to life."""

from markupsafe import Markup

from addnorm.lessons import node
from addnorm.lessons.models import alternatives_to, models_of
from addnorm.lessons.prose import template
from addnorm.lessons.syntax import AuthoringError, Block
from lessons_py.course.binding import link

# web/chat/settings.ts reads them by their labels.
SLIDERS = [
    {"label": "Temperature", "low": 0, "high": 2, "default": 0.5, "step": 0.1},
    {"label": "Top-k", "low": 0, "high": 100, "default": 0, "step": 1},
    {"label": "Top-p", "low": 0.05, "high": 1, "default": 0.9, "step": 0.05},
    {"label": "Length", "low": 8, "high": 512, "default": 128, "step": 8},
]
ADAPTER = {"kind": "file_picker", "label": "Adapter", "accept": ".safetensors", "default": ""}
EXAMPLES = ["Why is the sky blue?", "Write a short poem about a cat.", "Suggest a name for a boat."]


def chat(block: Block) -> Markup:
    models = models_of(block)
    if len(models) != 1 or "=" in block.name:
        raise AuthoringError(f"`{block.first_line}` should read `::: chat ID model=NAME`")
    [model] = models
    glue = model.model.glue(link({}, []))
    if not hasattr(glue, "chat"):
        raise AuthoringError(f"the model {model.name!r} cannot chat: its glue has no `chat` method")
    sliders = [node.render(kind="control", control={"kind": "slider", **each}) for each in SLIDERS]
    takes_adapter = getattr(glue, "takes_adapter", False)
    return template(
        "chat",
        id=block.name,
        model=model,
        models=[model, *alternatives_to(model)],
        adapter=takes_adapter and Markup(node.render(kind="control", control=ADAPTER)),
        context=glue.context,
        sliders=Markup("".join(sliders)),
        examples=EXAMPLES,
    )
