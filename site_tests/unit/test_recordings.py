"""The home page's recordings, where they cannot be made. test_home.py holds them to live runs."""

import pytest

from addnorm.assets.pieces import is_hosted, pinned_pieces, write_pieces
from addnorm.lessons import recordings
from addnorm.lessons.syntax import AuthoringError, Block


def test_a_build_without_the_model_shows_the_reply_that_one_with_it_records(tmp_path, monkeypatch):
    block = Block("recorded-reply", ["model=smol"])
    assert is_hosted(next(recordings.BUILT.glob("model/smol-*")))
    recorded = recordings.reply(block)
    write_pieces(tmp_path, pinned_pieces("smol"), None)
    monkeypatch.setattr(recordings, "BUILT", tmp_path)
    assert recordings.reply(block) == recorded, (
        "copy .cache/smol-reply-*.json to recorded/smol-reply.json"
    )


def test_a_misspelt_mistake_is_reported():
    with pytest.raises(AuthoringError, match=r"unknown mistake 'no-scal'.*no-scale"):
        recordings.check(Block("recorded-check", ["attention", "no-scal"]))
