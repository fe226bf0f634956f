"""Untangle two spirals

Train a small network with value_and_grad, and paint what it has learned. The
last cell uses the weights without training them again.
"""

# %%
rng = np.random.default_rng(0)
label = np.arange(200) % 2
radius = rng.uniform(0.1, 1, 200)
angle = 7 * radius + np.pi * label + rng.normal(0, 0.15, 200)
points = radius[:, None] * np.stack([np.cos(angle), np.sin(angle)], axis=-1)
scatter(points, groups=label, title="Two spirals")


# %%
def predict(p, xy):
    hidden = np.tanh(xy @ p["w_1"] + p["b_1"])
    return 1 / (1 + np.exp(-hidden @ p["w_2"]))


def loss(p):
    return np.mean((predict(p, points) - label) ** 2)


def fit(width):
    w = np.random.default_rng(1).normal(size=(4, width))
    p = {"w_1": 4 * w[:2], "b_1": 2 * w[2], "w_2": 0.1 * w[3]}
    velocity, losses = dict.fromkeys(p, 0), []
    for _ in range(300):
        value, grads = value_and_grad(loss)(p)
        velocity = {k: 0.95 * velocity[k] + grads[k] for k in p}
        p = {k: p[k] - 0.5 * velocity[k] for k in p}
        losses.append(value)
        lines(losses, "Loss", "step", "loss", live=True)
    return p


trained = remember(lambda: fit(slider("Hidden units", 2, 64, 32)))

# %%
right = (predict(trained, points) > 0.5) == label
print(f"Accuracy on its training points: {right.mean():.0%}")

y, x = np.mgrid[1:-1:120j, -1:1:120j]
belief = predict(trained, np.stack([x, y], axis=-1))[..., None]
blue, orange = np.array([0.12, 0.44, 0.77]), np.array([0.95, 0.64, 0.3])
image((1 - belief) * blue + belief * orange, "What it predicts everywhere")


def expect(output):
    assert output.number("training points:") >= 95
    assert output.plots == [
        "Two spirals",
        "Loss",
        "What it predicts everywhere",
    ]
