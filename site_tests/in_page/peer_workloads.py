"""Our side of the comparisons with other engines."""

import time

import numpy as np

from lessons_py.models.minilm.weights import NUM_HEADS, load_model


def mean_seconds(work, seconds):
    work()  # untimed, since it finds the caches cold
    calls, start = 0, time.perf_counter()
    while (passed := time.perf_counter() - start) < seconds:
        work()
        calls += 1
    return passed / calls


def some_of(output):
    """Its first number, and about 300 more from all over it."""
    return output.ravel()[:: output.size // 300 | 1]


def minilm_encoder(minilm, ids):
    """From ids to the last block's output, since the peer neither tokenizes nor pools."""
    course, ids = minilm.course, np.array(ids)
    mask = course.padding_mask(ids, 0)
    blocks = load_model().in_8_bits  # as `embed` has them
    return lambda: course.encoder(minilm.inputs(ids), blocks, NUM_HEADS, mask, course.gelu)


def whisper_encoder(whisper):
    """From the spectrogram of 30 s to the memory."""
    samples = np.resize(whisper.samples["austen"], 480_000)
    spectrogram = whisper.spectrogram(samples)
    whisper.spectrogram = lambda _: spectrogram
    return lambda: whisper.listen(samples)
