"""The download behind `addnorm add-model`, from a hub of our own on a poor line."""

import random

import pytest

from addnorm import downloading
from addnorm.downloading import PAUSES, DownloadError, download
from lessons_py.models.smol.model import MODEL
from site_tests.support import hub

CONTENT = random.Random(0).randbytes(1000)


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(downloading, "sleep", taken.append)
    return taken


@pytest.fixture
def fetch(tmp_path, monkeypatch, pauses):
    """fetch(*answers) downloads to `file`, and returns the byte at which each request began.

    An answer is an error's status, "cut" after 100 bytes, "no ranges", or "rest".
    """

    def run(*answers):
        waiting, starts = list(answers), []

        class Poor(hub.Handler):
            def do_GET(self):
                if self.path != "/storage":  # as the hub does for a large file
                    return self.answer(302, b"", {"Location": "/storage"})
                answer, start = waiting.pop(0), int(self.headers.get("Range", "bytes=0-")[6:-1])
                starts.append(start)
                if isinstance(answer, int) or start >= len(CONTENT):
                    return self.send_error(answer if isinstance(answer, int) else 416)
                if answer == "no ranges":
                    return self.answer(200, CONTENT, {})
                rest = CONTENT[start:]
                sent = rest[:100] if answer == "cut" else rest
                return self.answer(206 if start else 200, sent, {"Content-Length": len(rest)})

            def answer(self, status, body, headers):
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

        with hub.hub_with(MODEL, tmp_path, Poor) as variables:
            monkeypatch.setenv("no_proxy", variables["no_proxy"])
            download(variables["HF_ENDPOINT"], tmp_path / "file")
        return starts

    return run


def test_each_try_goes_on_from_the_last_for_as_long_as_more_comes(fetch, pauses, tmp_path):
    assert fetch(503, 429, *["cut"] * 10) == [0, 0, *range(0, 1000, 100)]
    assert (tmp_path / "file").read_bytes() == CONTENT
    assert pauses == [*PAUSES[:2], *[PAUSES[0]] * 9]


def test_it_gives_up_when_nothing_comes_and_the_next_run_resumes(fetch, pauses, tmp_path):
    with pytest.raises(DownloadError, match="503"):
        fetch("cut", *[503] * len(PAUSES))
    assert pauses == list(PAUSES)
    assert fetch("rest") == [100]
    assert fetch("rest") == [1000]
    assert (tmp_path / "file").read_bytes() == CONTENT


def test_a_mirror_that_ignores_the_range_still_gives_the_file(fetch, tmp_path):
    assert fetch("cut", "no ranges") == [0, 100]
    assert (tmp_path / "file").read_bytes() == CONTENT


def test_a_refusal_is_not_tried_again(fetch, pauses):
    with pytest.raises(DownloadError, match="403"):
        fetch(403)
    assert pauses == []
