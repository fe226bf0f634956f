"""Getting and packing the model, with a hub of our own that is out of order."""

import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
import safetensors.numpy

from addnorm.build import models
from addnorm.paths import CACHE, ROOT, SITE
from lessons_py.models.minilm.model import MODEL
from lessons_py.models.rounding import GROUP, round_for, round_rows
from site_tests.support.grading import write_files
from site_tests.support.pieces import packed_bytes


class Refusing(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.asked.append(self.path)
        self.send_error(403)

    do_GET = do_HEAD

    def log_message(self, *args):
        pass


@pytest.fixture
def hub():
    with HTTPServer(("127.0.0.1", 0), Refusing) as server:
        server.asked = []
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def packed_size(hub, home, cache, draft=False, **variables):
    """In a new process, because the hub's client reads its settings as it is imported.

    The size is None if the build would stop.
    """
    code = (
        f"from addnorm.build.models import *; print(len(model_for_site('minilm', {draft}) or ''))"
    )
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("HF_", "ADDNORM_"))}
    ours = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HOME": str(home)}
    env = kept | ours | {"no_proxy": "127.0.0.1", "ADDNORM_CACHE": str(cache)} | variables
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, env=env, cwd=ROOT, text=True, capture_output=True)
    return None if done.returncode else int(done.stdout), done.stderr


@pytest.mark.parametrize(
    ("options", "expected"),
    [({}, None), ({"draft": True}, 0), ({models.ALLOW_MISSING: "1"}, 0)],
    ids=["for publishing", "a draft", "allowed"],
)
def test_without_the_hub_only_a_draft_goes_on_unless_allowed(hub, tmp_path, options, expected):
    size, said = packed_size(hub, tmp_path, cache=tmp_path, **options)
    assert size == expected
    assert "could not be downloaded" in said and "ADDNORM_MODEL" in said
    assert (models.ALLOW_MISSING in said) == (size is None)
    assert any(MODEL.revision in path for path in hub.asked)


def test_a_download_with_a_wrong_hash_stops_even_a_draft(hub, tmp_path):
    repository = tmp_path / "hub" / "--".join(["models", *MODEL.repository.split("/")])
    write_files(repository / "snapshots" / MODEL.revision, dict.fromkeys(MODEL.sha256, "other"))
    size, said = packed_size(hub, tmp_path, tmp_path, draft=True, **{models.ALLOW_MISSING: "1"})
    assert size is None
    assert f"is damaged, or is another model's. Delete {repository} and" in said


def test_a_packed_model_that_is_not_the_pinned_one_stops_even_a_draft(monkeypatch, tmp_path):
    (tmp_path / "damaged").write_bytes(b"other weights")
    monkeypatch.setattr(models, "cached", lambda *_: tmp_path / "damaged")
    with pytest.raises(models.ModelError, match="does not have the hashes in"):
        models.model_for_site("smol", draft=True)


def test_a_second_build_asks_the_hub_nothing_and_the_file_is_small(hub, tmp_path):
    size, warning = packed_size(hub, tmp_path, cache=CACHE)
    assert 0 < size <= 25_000_000
    assert (warning, hub.asked) == ("", [])


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (None, "is not a folder"),
        ([], "has no model.safetensors"),
        (["model.safetensors", "vocab.txt"], "is damaged, or is another model's"),
    ],
)
def test_a_wrong_folder_is_an_error_that_says_what_belongs_there(
    monkeypatch, tmp_path, files, words
):
    for name in files or ():
        (tmp_path / name).write_text("something else")
    monkeypatch.setenv("ADDNORM_MODEL", str(tmp_path / "absent" if files is None else tmp_path))
    with pytest.raises(models.ModelError, match=f"{words}.*{MODEL.revision}"):
        models.packed_model("minilm")


def test_the_site_serves_the_licence_and_the_credit(tmp_path):
    licences = (SITE / "assets/built/licences.txt").read_text("utf-8")
    ours = licences.partition("===== all-MiniLM-L6-v2")[2].partition("=====")[0]
    assert "Sentence Transformers" in ours
    assert "TERMS AND CONDITIONS FOR USE" in ours
    (tmp_path / "whole").write_bytes(packed_bytes("minilm"))
    with safetensors.safe_open(tmp_path / "whole", "numpy") as file:
        assert "Apache-2.0" in file.metadata()["credit"]


def widened(steps, scales):
    return steps * scales.repeat(GROUP, axis=1).astype(np.float32)


def test_plain_rounding_is_within_half_a_step_and_keeps_zeros():
    matrix = np.random.default_rng(0).normal(size=(3, 128)).astype(np.float32)
    matrix[0, :GROUP] = 0
    steps, scales = round_rows(matrix)
    assert (np.abs(widened(steps, scales) - matrix) <= 0.51 * scales.repeat(GROUP, axis=1)).all()
    assert not steps[0, :GROUP].any()


def test_rounding_for_correlated_inputs_beats_plain_rounding_on_new_ones():
    rng = np.random.default_rng(0)
    matrix = rng.normal(size=(32, 128)).astype(np.float32)
    seen, new = rng.normal(size=(2, 500, 8)) @ rng.normal(size=(8, 128))
    plain, fitted = (
        np.abs(new @ (widened(*rounded) - matrix).T).mean()
        for rounded in (round_rows(matrix), round_for(seen, matrix))
    )
    assert fitted < plain / 2
