"""SmolLM2's tokenizer, against recorded ids and its own promises."""

import json
import random

import numpy as np
import pytest

from lessons_py.base.missing_model import ModelNotHere
from lessons_py.models.byte_bpe.tokenizer import MAX_CHARACTERS, MAX_WORD_BYTES
from lessons_py.models.byte_bpe.vocabulary import STAND_INS
from lessons_py.models.smol_tokenizer.model import MODEL, load_vocabulary
from site_tests.support.binding import bind
from site_tests.support.texts import BPE_FIXTURE, BPE_TEXTS

tokenizer = MODEL.glue(bind())


def test_every_text_has_hugging_faces_ids():
    ours = {name: tokenizer.encode(text) for name, text in BPE_TEXTS.items()}
    assert {ids.dtype for ids in ours.values()} == {np.dtype(np.int32)}
    assert {name: ids.tolist() for name, ids in ours.items()} == json.loads(BPE_FIXTURE.read_text())


def test_decoding_gives_back_the_text_but_for_the_bytes_with_no_token():
    lacking = bytes(b for b in range(256) if STAND_INS[b] not in load_vocabulary().ids)
    assert len(lacking) == 21
    rng = random.Random(0)
    characters = "".join(text[:120] for text in BPE_TEXTS.values())
    for _ in range(300):
        text = "".join(rng.choices(characters, k=rng.randrange(30)))
        assert "".join(tokenizer.words(text)) == text
        kept = text.encode().translate(None, lacking).decode(errors="replace")
        assert tokenizer.decode(tokenizer.encode(text)) == kept


def test_a_word_needs_only_the_merges_that_are_part_of_it():
    vocabulary = load_vocabulary()
    longest = max(vocabulary.pieces, key=len)
    for word in [longest, *random.Random(0).sample(vocabulary.pieces, 10)]:
        inside = {pair: rank for pair, rank in vocabulary.ranks.items() if "".join(pair) in word}
        assert vocabulary.ranks_for(word) == inside


def test_a_special_token_can_be_taken_as_plain_text():
    for text, id in load_vocabulary().special.items():
        assert tokenizer.encode(text).tolist() == [id]
        plain = tokenizer.encode(text, special=False)
        assert id not in plain and tokenizer.decode(plain) == text


def test_a_label_shows_the_bytes_of_a_broken_character():
    ids = tokenizer.encode("Hi 🦙 é\n")
    assert "".join(tokenizer.labels(ids)) == "Hi <0xF0><0x9F><0xA6><0x99> é\n"
    assert tokenizer.decode(ids[:2]) == "Hi �"


def test_the_learners_bpe_cuts_the_words():
    unmerged = MODEL.glue(bind({"bpe": lambda pieces, ranks: pieces}))
    assert unmerged.labels(unmerged.encode("the cat")) == list("the cat")
    for wrong in (lambda pieces, ranks: pieces[1:], lambda pieces, ranks: ["".join(pieces)]):
        with pytest.raises(ValueError, match="bpe turned 'qzxj' into"):
            MODEL.glue(bind({"bpe": wrong})).encode("qzxj")


def test_nothing_is_read_until_it_is_used(monkeypatch):
    monkeypatch.delenv(MODEL.file_variable)
    unread = MODEL.glue(bind())
    with pytest.raises(ModelNotHere):
        unread.encode("a")


def test_a_run_cannot_change_the_vocabulary():
    vocabulary = load_vocabulary()
    for table in (vocabulary.ranks, vocabulary.ids, vocabulary.special, vocabulary.pieces):
        with pytest.raises(TypeError):
            table[0] = 0
    with pytest.raises(AttributeError, match="cannot assign"):
        vocabulary.ranks = {}
    with pytest.raises(AttributeError, match="cannot delete"):
        del vocabulary.ranks


@pytest.mark.parametrize(
    ("method", "given", "error", "words"),
    [
        ("encode", ["a"], TypeError, "must be a str, but got list"),
        ("encode", b"a", TypeError, "but got bytes"),
        ("encode", "ab\ud83d", ValueError, "lone surrogate .* at index 2"),
        ("encode", "a " * (MAX_CHARACTERS // 2) + "a", ValueError, "The limit is 200,000"),
        ("encode", "a" * MAX_WORD_BYTES + " " + "é" * 3000, ValueError, "a word of 6,001 bytes"),
        ("decode", "text", TypeError, "whole numbers.* got text"),
        ("decode", [1.0], TypeError, "got float64"),
        ("decode", None, TypeError, "whole numbers"),
        ("decode", [[1, 2]], ValueError, r"not \(1, 2\)"),
        ("decode", [-1], ValueError, "No token has the id -1"),
        ("labels", [49152], ValueError, "from 0 to 49151"),
    ],
    ids=lambda value: value[:12].encode(errors="replace") if isinstance(value, str) else None,
)
def test_bad_input_is_refused_with_its_cause(method, given, error, words):
    with pytest.raises(error, match=words):
        getattr(tokenizer, method)(given)
