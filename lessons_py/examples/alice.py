"""Babble like Alice

The smallest language model there is: count which letter follows which, and
sample. A slider sets how many letters it can see.
"""

# %%
import textwrap
from collections import Counter, defaultdict

from lessons_py.datasets.alice import TEXT

text = " ".join(TEXT.split())
print(f"{len(text):,} characters:", text[:28], "…")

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
print(textwrap.fill(said, 50))

# %%
# `counts` comes from the cell above, with its slider as it is now.
start = max(counts, key=lambda each: len(counts[each]))
letters, times = zip(*counts[start].most_common(12), strict=True)
labels = [repr(letter) for letter in letters]
bars(labels, times, f"What follows {start!r}", "next letter", "count")


def expect(output):
    assert output.numbers("contexts, with")[0] > 1
    assert "\nAli" in output.text
    assert len(output.plots) == 1
