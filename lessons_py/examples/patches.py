"""A picture as tokens

Cut a picture into patches with einops, as a Vision Transformer does, and see
where one patch looks.
"""

# %%
y, x = np.mgrid[0:1:64j, 0:1:64j]
picture = np.stack([0.3 + 0.6 * y, 0.5 + 0.2 * y, 0.9 - 0.3 * y], axis=-1)
picture[np.hypot(x - 0.7, y - 0.3) < 0.17] = 1.0, 0.85, 0.2  # the sun
picture[y > 0.7 + 0.1 * np.sin(7 * x)] = 0.1, 0.5, 0.25  # the hills
image(picture, "64 × 64 pixels")

# %%
from einops import rearrange

patches = rearrange(picture, "(r h) (c w) rgb -> (r c) h w rgb", h=8, w=8)
tokens = rearrange(patches, "t h w rgb -> t (h w rgb)")
print("Tokens:", tokens.shape)
image(patches, "64 patches", columns=8)

# %%
row, column = slider("Row", 0, 7, 2), slider("Column", 0, 7, 5)
centred = tokens - tokens.mean(axis=0)
_, weights = attention(centred, centred, tokens)  # with no learned weights
looks = weights[8 * row + column].reshape(8, 8)

light = np.kron(looks / looks.max(), np.ones((8, 8)))[..., None]
image(picture * light, "Lit where that patch attends")
print("It attends most to row and column", *divmod(looks.argmax(), 8))


def expect(output):
    assert output.numbers("Tokens:") == [64, 192]
    row, column = output.numbers("row and column")
    assert abs(row - 2) <= 1 and abs(column - 5) <= 1  # the sun
    assert len(output.plots) == 3
