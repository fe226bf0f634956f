"""Why divide by √d?

Dot products spread out as vectors get longer, until softmax gives nearly all
its weight to one key. Watch the scaling undo that.
"""

# %%
d = slider("Width d", 4, 512, 256, 4)
rng = np.random.default_rng(0)
q, k = rng.normal(size=(2, 64, d))
scores = q @ k.T
scaled = scores / np.sqrt(d)

print(f"Standard deviation: {scores.std():.1f}, and scaled {scaled.std():.1f}")
hist({"q·k": scores, "q·k / √d": scaled}, title="The scores", density=True)

# %%
weights = {"Not scaled": softmax(scores), "Scaled": softmax(scaled)}
for name, w in weights.items():
    print(f"{name}: the top key gets {w.max(-1).mean():.0%} on average")
image(weights, "Attention weights, with a row for each query")


def expect(output):
    raw, scaled = output.numbers("Standard deviation:")
    assert 15 < raw < 17 and scaled == 1
    assert output.number("Not scaled:") > 80 > 20 > output.number("Scaled:")
    assert len(output.plots) == 2
