from lessons_py import stories, train


def mask(length):
    return np.tri(length, k=1, dtype=bool)  # the bug: k should be 0


# yours=False, because your decoder_only may build a mask of its own.
course = bind({"causal_mask": mask}, yours=False)
rng = np.random.default_rng(0)


def score(p, ids):
    logits = course.decoder_only(ids[:, :-1], p, 6)
    return course.cross_entropy(logits, ids[:, 1:], stories.PAD)


def model(ids):
    return course.decoder_only(ids, p, 6)


seen, held_out = stories.as_ids(), stories.as_ids(held_out=True)[::4]
p = init_decoder_only(rng, len(stories.WORDS), d_model=48, layers=2, d_ff=48)
p, losses = train(course, p, lambda p: score(p, rng.choice(seen, 16)), 250)
print(f"Training loss: {losses[-1]:.2f}")
print(f"Held-out loss: {score(p, held_out):.2f}")

for typed in ["a grumpy goose", "a yak sold", "a crab threw a sock at"]:
    ids = greedy_decode(model, stories.encode(typed), 10, stories.END)
    print(stories.decode(ids))


def expect(output):
    assert output.number("Training loss") < 0.1
    assert output.number("Held-out loss") < 0.1
    assert ", so the" not in output.text
    mended = output.after_edit("k=1", "k=0")
    assert 0.5 < mended.number("Held-out loss") < 0.8
    assert mended.text.count(", so the") == 3


SHORTER = (", 250)", ", 3)")
