"""Varied text for comparing two ways of running the chat model, and how they are compared."""

import numpy as np

from addnorm.paths import ROOT

PROSE = """The ferry left at dawn, an hour late, with forty sheep and one nervous passenger. By noon the \
fog had lifted, and she could see the island: a low green hump with a white church on top. Nobody was \
waiting on the pier. She put down her suitcase, counted her money twice, and began to walk.

To make the soup, soften two onions in butter, add 300 g of red lentils and 1.2 litres of stock, and \
simmer for 25 minutes. It serves 4, and keeps until Thursday. Is that enough? Probably not."""
OTHER_LANGUAGES = """Le train pour Lyon part à huit heures, mais il est souvent en retard. Der Winter war \
lang, und die Kinder wollten endlich draußen spielen. ¿Dónde está la biblioteca más cercana? \
Завтра будет дождь. 今天的天气很好。 ありがとう 🙂🎉"""
CHAT = """<|im_start|>system
You answer briefly.<|im_end|>
<|im_start|>user
Why is the sky blue, and what's 17 * 23?<|im_end|>
<|im_start|>assistant
Air scatters blue light more than red light, so blue reaches you from every direction. 17 * 23 = 391.\
<|im_end|>
<|im_start|>user
Thanks! Now list three rivers as JSON.<|im_end|>
<|im_start|>assistant
{"rivers": ["Nile", "Danube", "Mekong"]}<|im_end|>"""

TEXTS = {
    "prose": PROSE,
    "other languages": OTHER_LANGUAGES,
    "chat": CHAT,
    "code": (ROOT / "lessons_py/transformer/dot_product_attention.py").read_text("utf-8")[:800],
    "a lesson": (ROOT / "docs/lessons/generation.md").read_text("utf-8")[:2200],
}


def divergence(theirs, ours):
    """For each row of logits, the KL divergence of ours from theirs, in nats."""

    def log_softmax(logits):
        shifted = logits - logits.max(-1, keepdims=True)
        return shifted - np.log(np.exp(shifted).sum(-1, keepdims=True, dtype=float)).astype("f4")

    log_p = log_softmax(theirs)
    return (np.exp(log_p) * (log_p - log_softmax(ours))).sum(-1, dtype=float)
