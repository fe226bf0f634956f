"""A map of meanings

Embed your own words with a real encoder, and flatten 384 dimensions onto a
map. It asks before it downloads the model.
"""

# %%
words = textbox(
    "Words",
    "cat dog horse rabbit pizza pasta bread cheese Paris Rome Tokyo Cairo",
).split()
vectors = remember(lambda: minilm.embed(words))

centred = vectors - vectors.mean(axis=0)
_, _, axes = np.linalg.svd(centred, full_matrices=False)  # PCA
scatter(centred @ axes[:2].T, labels=words, title="The two widest directions")

# %%
question = textbox("Ask", "a city near Mount Fuji")
similarity = vectors @ minilm.embed([question])[0]
print("Nearest:", words[similarity.argmax()])
bars(words, similarity, f"Cosine similarity to {question!r}", "word")


def expect(output):
    assert "Nearest: Tokyo" in output.text
    assert len(output.plots) == 2
