"""**What does a steering vector do?** The dots marked "sea" and "farm" are
the streams of two texts' tokens, and the purple arrow joins their means. Added
to the prompt's stream, it turns that towards another word's embedding. The
dashed bars are the probabilities with no steering. Raise the strength until
the prompt hardly counts."""

SEA = np.array([[-4.0, 1.5], [-2.0, 2.5], [-1.5, 0.5]])
FARM = np.array([[-4.0, -1.0], [-2.0, -1.5], [-1.5, -0.5]])
WORDS = ["cow", "elephant", "whale", "waves"]
TABLE = np.array([[5.2, -3.9], [6.5, 0.0], [5.2, 3.9], [1.8, 6.2]])
WEIGHTS = {"table": TABLE, "norm": {"gamma": np.full(2, 0.8)}}
STREAM = np.array([3.5, 0.0])


def figure(canvas):
    strength = canvas.slider("Strength", np.arange(-1, 3.5, 0.5), 1)
    title = "My favourite animal is the …"
    plane = canvas.plane(title, (-5, 9), (-5, 9), "feature 0", "feature 1")
    for streams, colour, name in (
        (SEA, "key", "sea"),
        (FARM, "attention", "farm"),
    ):
        for index, point in enumerate(streams):
            plane.dot(point, colour, name * (index == 0))
    direction = SEA.mean(axis=0) - FARM.mean(axis=0)
    plane.arrow(SEA.mean(axis=0), "query", start=FARM.mean(axis=0))

    for word, embedding in zip(WORDS, TABLE, strict=True):
        plane.dot(embedding, "embedding", word, radius=3)
    steered = STREAM + strength * direction
    plane.arrow(STREAM, "soft", "prompt")
    plane.arrow(steered, "query", start=STREAM)
    plane.arrow(steered, "residual", "steered", width=3)

    before, after = softmax(logit_lens(np.stack([STREAM, steered]), WEIGHTS))
    canvas.bars("The next token", WORDS, after, before=before)
    added = f"{canvas.number(strength, 1)} × {canvas.vector(direction, 1)}"
    canvas.say(
        f"The stream is {canvas.vector(STREAM, 1)} + {added}. "
        f"The likeliest token is “{WORDS[after.argmax()]}”."
    )


def expect(output):
    assert "1.0 × (0.0, 2.5). The likeliest token is “whale”" in output.text
    for strength, word in (-1, "cow"), (0, "elephant"), (3, "waves"):
        assert (
            f"is “{word}”" in output.with_controls({"Strength": strength}).text
        )
