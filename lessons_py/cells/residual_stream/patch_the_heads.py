from lessons_py import inside

clean, corrupted, (right, wrong) = inside.patching_pair(
    smol,
    textbox("Clean", "People in France mostly speak"),
    textbox("Corrupted", "People in Japan mostly speak"),
)
first = slider("First block", 0, 27, 21)
names = "blocks.*.attention.heads", "blocks.*.attention.weights", "logits"
saved, weights, logits = smol.activations(clean, *names)  # in one pass


def difference(logits):  # (T, V)
    return logits[-1, right] - logits[-1, wrong]


best, worst = difference(logits), difference(smol.logits(corrupted))


def recovered(block, head):
    def patch(heads):  # (H, T, d): one head's output, for the last token
        heads[head, -1] = saved[block, head, -1]

    patched = smol.hooked({f"blocks.{block}.attention.heads": patch})
    return (difference(patched.logits(corrupted)) - worst) / (best - worst)


blocks, heads = range(first, first + 3), range(9)
shares = np.array([[recovered(b, h) for h in heads] for b in blocks])
heatmap(shares, "Share recovered", "head", "block", heads, blocks, (0, 1))

row, head = divmod(shares.argmax(), 9)
print(f"Best: block {blocks[row]}, head {head}, with {shares.max():.2f}")
print(f"Next best: {np.sort(shares, axis=None)[-2]:.2f}")
looks = weights[blocks[row], head, -1]
[token] = inside.labels(smol, clean[looks.argmax()])
print(f"Its top weight is on {token}: {looks.max():.2f}")


def expect(output):
    capitals = {
        "Clean": "The capital of France is called",
        "Corrupted": "The capital of Spain is called",
    }
    for run in output, output.with_controls(capitals):
        assert run.number("Best: block 23, head 4, with") > 0.6
        assert run.number("Next best") < 0.2
        assert run.number("top weight is on ␣France") > 0.5
    assert output.number("head 4, with") > 0.75
