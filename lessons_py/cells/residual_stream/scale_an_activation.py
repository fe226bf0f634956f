from lessons_py import inside

text = textbox("Prompt", "The opposite of hot is")
point = choice(
    "Hook point",
    ["blocks.29.stream", "blocks.14.stream", "blocks.14.attention.residual"],
)
factor = slider("Factor", 0, 4, 3, step=0.5)
ids = inside.encode(smol, text)

print(len(smol.hook_points), "hook points")
print("Shape here:", smol.activations(ids, point).shape)  # read it


def scale(x):  # the model goes on with what its hook returns
    return factor * x


changed = smol.hooked({point: scale})  # smol itself stays as it is
for name, model in ("Before", smol), ("After", changed):
    probabilities = softmax(model.logits(ids)[-1])
    [guess] = inside.labels(smol, probabilities.argmax())
    print(f"{name}: {guess} {probabilities.max():.0%}")


def expect(output):
    assert "Shape here: (5, 576)" in output.text
    middle = {"Hook point": "blocks.14.stream"}
    paris = output.with_controls({"Prompt": "The capital of France is"})
    for run, word in (output, "␣cold"), (paris, "␣Paris"):
        sure = run.number(f"Before: {word}")
        assert abs(run.number(f"After: {word}") - sure) <= 1
        assert run.with_controls(middle).number("After:") < 0.7 * sure
    cut = {"Hook point": "blocks.14.attention.residual", "Factor": 0}
    assert "After: ␣cold" not in output.with_controls(cut).text
