from lessons_py import fine_tuning

pairs = fine_tuning.saved_pairs(smol, files)  # as they stand above
for question, _ in pairs:
    print("Training on:", question)

rng = np.random.default_rng(0)
start = fine_tuning.new_adapter(rng, rank=4, alpha=8, blocks=4)
name, losses = fine_tuning.new_name(files), []
for adapter, loss in fine_tuning.train(smol, start, pairs, steps=25, lr=0.01):
    fine_tuning.save(files, adapter, name)  # each step, so Stop loses none
    losses.append(loss)

print(adapter)
print(f"The loss went from {losses[0]:.2f} to {losses[-1]:.2f}")


def expect(output):
    assert output.text.count("Training on") == 3
    assert output.numbers("Adapter:") == [4, 64_512, 25]
    first, last = output.numbers("The loss went")
    assert 2.4 < first < 2.7
    assert last < 0.05
    assert output.plots == ["Loss"]


SHORTER = ("steps=25", "steps=1")
LONG = True
