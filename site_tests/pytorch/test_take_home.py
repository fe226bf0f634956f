"""An unzipped project is a model and a tokenizer that `transformers` loads as they are."""

import random
import re

import numpy as np
import pytest
import torch
import transformers

from lessons_py import transformer as course
from lessons_py.training.own_model.checkpoint import Checkpoint
from lessons_py.training.own_model.inference import logits_of
from lessons_py.training.own_model.tokenizer import Tokenizer
from site_tests.support.projects import TEXT, printed_by, random_run, unzipped, zip_of

RUN = random_run(merges=40)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return unzipped(zip_of(RUN), tmp_path_factory.mktemp("project"))


@pytest.fixture(scope="module")
def tokenizer(project):
    return transformers.AutoTokenizer.from_pretrained(project)


def assert_loads_with_our_logits(folder, run):
    model, report = transformers.LlamaForCausalLM.from_pretrained(folder, output_loading_info=True)
    assert {key: list(found) for key, found in report.items() if found} == {}
    ids = Tokenizer(run.merges, course.bpe).encode(TEXT)[:16].reshape(2, 8)
    theirs = model(torch.tensor(ids.tolist())).logits.detach()
    np.testing.assert_allclose(theirs, logits_of(course, run.p, run.num_heads, ids), atol=1e-5)


@pytest.mark.parametrize("sizes", [(16, 2, 4, 2), (12, 1, 2, 2), (24, 3, 3, 1)])
def test_the_weights_load_and_give_our_logits(sizes, tmp_path):
    run = random_run(*sizes)
    assert_loads_with_our_logits(unzipped(zip_of(run), tmp_path), run)


def test_so_do_weights_that_were_trained_further_on_the_desktop(tmp_path):
    folder = unzipped(zip_of(RUN), tmp_path)
    (tmp_path / "text.txt").write_text(TEXT, "utf-8")
    printed_by(folder / "train.py", tmp_path / "text.txt", "--steps", 3)
    trained = Checkpoint.from_bytes((folder / "model.safetensors").read_bytes())
    assert trained.step == RUN.step + 3
    assert_loads_with_our_logits(folder, trained)


def test_the_tokenizer_gives_our_ids_and_the_text_back(tokenizer):
    """Without Hypothesis, which would take PyTorch's folder for our code, and parse all of it."""
    rng, ours = random.Random(0), Tokenizer(RUN.merges, course.bpe)
    points = [rng.randrange(2 ** rng.randint(5, 20)) for _ in range(2000)]
    anything = [chr(point) for point in points if not 0xD800 <= point < 0xE000]
    alphabets = [anything, "The catγάτος猫 \n\r\t.1\x85\xa0\u2028🙂"] * 200
    texts = ["".join(rng.choices(each, k=rng.randrange(60))) for each in alphabets]
    for text in ["", TEXT + " " * 30 + "the" * 20 + " <s> , n't", *texts]:
        ids = tokenizer(text)["input_ids"]
        assert ids == ours.encode(text).tolist(), text
        assert tokenizer.decode(ids) == text


def test_the_readmes_example_writes(project, monkeypatch, capsys):
    monkeypatch.chdir(project)
    code = re.search("```python\n(.*?)```", (project / "README.md").read_text("utf-8"), re.DOTALL)
    exec(code[1], names := {})
    assert names["ids"].shape == (1, RUN.context)
    assert capsys.readouterr().out.startswith("The")
