rng = np.random.default_rng(0)
words = ["the", "cat", "sat", "on", "the", "mat"]
x = rng.normal(size=(len(words), 8))

output, weights = attention(x, x, x, causal_mask(len(words)))
heatmap(
    weights, "Who attends to whom", "key", "query", columns=words, rows=words
)
output.shape


def expect(output):
    assert output.text == "(6, 8)\n"
    assert output.plots == ["Who attends to whom"]
