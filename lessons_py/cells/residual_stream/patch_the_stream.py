from lessons_py import inside

clean, corrupted, (right, wrong) = inside.patching_pair(
    smol,
    textbox("Clean", "People in France mostly speak"),
    textbox("Corrupted", "People in Japan mostly speak"),
)


def logit_difference(model, ids):
    logits = model.logits(ids)[-1]
    return logits[right] - logits[wrong]


best, worst = logit_difference(smol, clean), logit_difference(smol, corrupted)
print("Logit difference:", " - ".join(inside.labels(smol, [right, wrong])))
print(f"Clean run: {best:.1f}\nCorrupted run: {worst:.1f}")
saved = smol.activations(clean, "blocks.*.stream")  # (30, T, D)


def recovered(block, position):
    def patch(stream):  # (T, D). A hook may change it in place.
        stream[position] = saved[block, position]

    patched = smol.hooked({f"blocks.{block}.stream": patch})
    return (logit_difference(patched, corrupted) - worst) / (best - worst)


blocks, shares = np.arange(2, 30, 3), []  # every third block, to save time
for block in blocks:
    progress(block, 30)
    shares.append([recovered(block, t) for t in range(len(clean))])

tokens, axes = inside.labels(smol, clean), ("token patched", "after block")
heatmap(shares, "Share recovered", *axes, tokens, blocks, (0, 1))
for token, column in zip(tokens, np.transpose(shares), strict=True):
    if not column.any():
        print(f"{token} recovers exactly 0")
    elif (matters := column > 0.2).any():
        first, last = blocks[matters][[0, -1]]
        least = column[matters].min()
        print(f"{token}, blocks {first} to {last}: at least {least:.2f}")


def expect(output):
    assert "␣French - ␣Japanese" in output.text
    assert "People recovers exactly 0\n␣in recovers exactly 0\n" in output.text
    assert output.number("␣France, blocks 2 to 20") > 0.95
    assert output.number("␣speak, blocks 23 to 29") > 0.95
    assert "␣mostly" not in output.text
    opposites = output.with_controls(
        {
            "Clean": "The opposite of hot is",
            "Corrupted": "The opposite of big is",
        }
    )
    assert opposites.number("␣hot, blocks 2 to 23") < 0.4
    assert opposites.number("␣is, blocks 23 to 29") < 0.7
