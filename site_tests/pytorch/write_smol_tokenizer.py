"""python -m site_tests.pytorch.write_smol_tokenizer: store what SmolLM2's own tokenizer gives."""

import functools
import json

from tokenizers import Regex, Tokenizer, pre_tokenizers

from addnorm.build import models
from addnorm.paths import LESSONS_PY
from lessons_py.models.smol_tokenizer.model import MODEL
from site_tests.support.texts import BPE_FIXTURE, BPE_TEXTS

CHARACTERS = "".join(map(chr, [*range(0xD800), *range(0xE000, 0x110000)]))  # all but surrogates


@functools.cache
def tokenizer(special=True):
    theirs = Tokenizer.from_file(str(models.download(MODEL) / "tokenizer.json"))
    theirs.encode_special_tokens = not special
    return theirs


def recorded_ids():
    return {name: tokenizer().encode(text).ids for name, text in BPE_TEXTS.items()}


def character_classes():
    """Ask the tokenizer's own parts which characters are in each class."""

    def runs_of(splitter):
        return [run for run, _ in splitter.pre_tokenize_str(CHARACTERS)]

    def matches(pattern):
        return runs_of(pre_tokenizers.Split(Regex(pattern), "removed", invert=True))

    # Digits are cut off first, by a part whose Unicode tables are newer than the pattern's.
    digits = runs_of(pre_tokenizers.Digits())[1::2]
    classes = {"letters": matches(r"\p{L}+"), "digits": digits, "spaces": matches(r"\s+")}
    lines = []
    for name, found in classes.items():
        runs = [(ord(run[0]), ord(run[-1])) for run in found]
        spans = [f"{first:x}-{last:x}" if last > first else f"{first:x}" for first, last in runs]
        lines.append(f"{name}: {' '.join(spans)}\n")
    return "".join(lines)


def main():
    BPE_FIXTURE.write_text(json.dumps(recorded_ids()) + "\n", "utf-8")
    path = LESSONS_PY / "models/byte_bpe/character_classes.txt"
    path.write_text(character_classes(), "utf-8")


if __name__ == "__main__":
    main()
