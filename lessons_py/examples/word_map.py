"""A map of meanings

Embed your own words with a real encoder, and flatten 384 dimensions onto a
map. It asks before it downloads the model.
"""

# %%
words = textbox(
    "Words",
    "cat dog horse rabbit pizza pasta bread cheese Paris Rome Tokyo Cairo",
).split()
if len(words) < 3:
    raise ValueError("A map needs three words or more, with spaces between.")
vectors = remember(lambda: minilm.embed(words))

# Principal component analysis: the directions along which they differ most.
centred = vectors - vectors.mean(axis=0)
_, _, axes = np.linalg.svd(centred, full_matrices=False)
scatter(centred @ axes[:2].T, labels=words, title="The two widest directions")

# %%
question = textbox("Ask", "a city near Mount Fuji")
similarity = vectors @ minilm.embed([question])[0]
print("Nearest:", words[similarity.argmax()])
bars(words, similarity, f"Cosine similarity to {question!r}", "word")


def expect(output):
    assert "Nearest: Tokyo" in output.text
    assert len(output.plots) == 2
