from lessons_py import dates, in_float32, train

rng = np.random.default_rng(0)
course = bind(wrap=in_float32)


def loss(p):
    source, target = dates.batch(rng, 8)
    logits = course.transformer(source, target, p, 2, dates.PAD)  # the bug
    return course.cross_entropy(logits, target)


p = init_transformer(rng, len(dates.ALPHABET), d_model=32, layers=1, d_ff=32)
p, losses = train(course, p, loss, steps=60, lr=0.01, warmup=10)
print(f"Last loss: {losses[-1]:.3f}")

source = np.array([dates.encode("14 march 1987")])
for given in ["1987-03-14", "2055-11-29"]:
    logits = course.transformer(source, np.array([dates.encode(given)]), p, 2)
    print(f"Given {given}, it says", dates.decode(logits[0].argmax(axis=-1)))


def expect(output):
    assert output.number("Last loss") < 0.05
    assert "Given 2055-11-29, it says 2055-11-29" in output.text
