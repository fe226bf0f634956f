from lessons_py import inside

ids = inside.encode(smol, textbox("Prompt", "My favourite animal is the"))
towards = textbox("Towards", "the sea, the waves, the beach")
away = textbox("Away from", "the farm, the field, the barn")
[watched, *_] = smol.encode(" " + textbox("Watch", "whale").strip())
block = slider("Block", 0, 29, 15)
point = f"blocks.{block}.stream"


def mean_stream(text):  # a line break serves as the sink, and is left out
    streams = smol.activations(inside.encode(smol, "\n" + text.strip()), point)
    return streams[1:].mean(axis=0)  # (D,)


def show(name, vector):
    steered = smol.hooked({point: lambda stream: stream + vector})
    probability = softmax(steered.logits(ids)[-1])[watched]
    text = smol.decode(steered.generate(ids, 7)).replace("\n", "↵")
    print(f"{name:12} {probability:6.1%} {text}")


direction = mean_stream(towards) - mean_stream(away)
norm, stream = np.linalg.norm(direction), smol.activations(ids, point)[-1]
print(f"Direction's norm / the stream's: {norm / np.linalg.norm(stream):.2f}")
print(f"Probability of {inside.labels(smol, watched)[0]}, and the text:")
for strength in -1, 0, 1, 4, 8:
    show(f"strength {strength}:", strength * direction)

rng = np.random.default_rng(0)
for draw in 1, 2, 3:  # the control: the same norm as at strength 1
    noise = rng.normal(size=direction.shape)
    show(f"random {draw}:", noise * norm / np.linalg.norm(noise))


def expect(output):
    def text(run, name):
        return run.text.partition(name)[2].partition("\n")[0].split("%")[1]

    draws = [f"random {draw}:" for draw in (1, 2, 3)]
    assert 0.2 < output.number("the stream's") < 0.3
    assert "elephant" in text(output, "strength 0:")
    assert "whale" in text(output, "strength 1:")
    assert "cat" in text(output, "strength -1:")
    assert "waves" in text(output, "strength 4:")
    assert text(output, "strength 8:").count("the") > 4
    assert 0.5 < output.number("strength 0:") < 1.5
    assert 8 < output.number("strength 1:") < 12
    assert all(0.5 < output.number(draw) < 2 for draw in draws)
    assert "cat" in text(output, draws[0])
    drawing = output.with_controls({"Prompt": "The child drew a picture of a"})
    assert text(drawing, "strength 1:").split()[0] == "sea"
    assert all(
        "tree" in text(drawing, name) for name in ("strength 0:", *draws)
    )
