sentences, theirs = minilm.pytorch_vectors()  # stored from a run of PyTorch

course, vectors = minilm.course, []  # your functions, kept in float32
for sentence in sentences:
    x = minilm.inputs(minilm.ids(minilm.tokens(sentence)))  # (T, 384)
    x = course.encoder(x, minilm.blocks, 12, None, course.gelu)
    pooled = course.mean_pool(x, np.full(len(x), True))
    vectors.append(pooled / np.linalg.norm(pooled))

cosines = (vectors * theirs).sum(axis=-1)
for cosine, sentence in zip(cosines, sentences, strict=True):
    print(f"{cosine:.5f}  {sentence}")
print(f"Lowest cosine: {cosines.min():.5f}")
both = {"PyTorch": theirs[0, :12], "this page": vectors[0][:12]}
bars(both, "The first sentence, 12 of its 384 features", "feature")


def expect(output):
    assert 0.999 < output.number("Lowest cosine") < 1
    with_relu = output.after_edit("course.gelu", "course.relu")
    assert round(with_relu.number("Lowest cosine"), 1) == 0.5
