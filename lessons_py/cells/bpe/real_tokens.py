texts = textbox("Texts", "a strawberry\nstrawberry\nA STRAWBERRY\n2048", rows=4)

for text in texts.splitlines():
    ids = smol_tokenizer.encode(text)  # it calls bpe on each word
    print("|".join(smol_tokenizer.labels(ids)))
    print("   ", ids.tolist())
print(f"vocabulary: {len(smol_tokenizer.vocabulary):,}")
print(f"merges: {len(smol_tokenizer.ranks):,}")


def expect(output):
    assert output.text.splitlines()[:8:2] == [
        "a| strawberry",
        "st|raw|berry",
        "A| ST|RAW|B|ERR|Y",
        "2|0|4|8",
    ]
    assert output.numbers("a| strawberry\n") == [81, 35199]
    assert (output.number("vocabulary"), output.number("merges")) == (
        49_152,
        48_900,
    )
