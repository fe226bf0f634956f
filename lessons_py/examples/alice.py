"""Babble like Alice

The smallest language model there is: count which letter follows which, and
sample. A slider sets how many letters it can see.
"""

# %%
from collections import Counter, defaultdict

from lessons_py.datasets.alice import TEXT

text = " ".join(TEXT.split())
print(f"{len(text):,} characters:", text[:48], "…")

# %%
context = slider("Letters of context", 1, 8, 3)
counts = defaultdict(Counter)
for i in range(len(text) - context):
    counts[text[i : i + context]][text[i + context]] += 1

choices = np.mean([len(after) for after in counts.values()])
print(f"{len(counts)} contexts, with {choices:.2f} next letters on average")

rng = np.random.default_rng(slider("Seed", 0, 20, 0))
said = text[:context]
while len(said) < 240 and (after := counts.get(said[-context:])):
    p = np.array(list(after.values()))
    said += rng.choice(list(after), p=p / p.sum())
for start in range(0, len(said), 60):
    print(said[start : start + 60])

# %%
# `counts` comes from the cell above, with its slider as it is now.
start = max(counts, key=lambda each: len(counts[each]))
letters, times = zip(*counts[start].most_common(12), strict=True)
bars([repr(c) for c in letters], times, f"What follows {start!r}")


def expect(output):
    assert output.numbers("contexts, with")[0] > 1
    assert "\nAli" in output.text
    assert len(output.plots) == 1
