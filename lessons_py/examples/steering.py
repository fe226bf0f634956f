"""Steer the chat model

Find a direction for the sea in the residual stream, add it at every token, and
read what the model says. It asks before it downloads the model.
"""

# %%
from lessons_py import inside

point = "blocks.14.stream"


def stream_of(text):
    # A first token's vector is huge, so put a line break there and drop it.
    ids = inside.encode(smol, "\n" + text.strip())
    return smol.activations(ids, point)[1:].mean(axis=0)


towards = textbox("Towards", "The ocean, waves, ships, whales and the sea")
away = textbox("Away from", "The things, items, parts, others and the rest")
direction = remember(lambda: stream_of(towards) - stream_of(away))
print(f"The direction's norm is {np.linalg.norm(direction):.0f}")

# %%
strength = slider("Strength", -2, 2, 1, 0.25)
steered = smol.hooked({point: lambda x: x + strength * direction})

prompt = textbox("Prompt", "My favourite thing to think about is the")
for name, model in {"Plain": smol, "Steered": steered}.items():
    ids = model.generate(smol.encode(prompt), 12)
    print(f"{name}: …{smol.decode(ids)!r}")


def expect(output):
    plain, steered = output.text.splitlines()[-2:]
    of_the_sea = ("sea", "ocean", "wave", "ship", "whale")
    assert not any(word in plain for word in of_the_sea)
    assert any(word in steered for word in of_the_sea)
