"""Getting NumPy's wheel for the browser, with a folder of our own in the place of the index."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from addnorm.build.numpy_wheel import NAME, VERSION, WheelError, numpy_wheel
from addnorm.paths import CACHE, ROOT

REAL = CACHE / NAME


@pytest.fixture(autouse=True)
def index(monkeypatch, tmp_path):
    """It starts empty, as a mirror that lacks the release would be."""
    folder = tmp_path / "index"
    folder.mkdir()
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", folder.as_uri())
    monkeypatch.delenv("ADDNORM_NUMPY", raising=False)
    return folder


@pytest.fixture(autouse=True)
def cache(monkeypatch, tmp_path):
    folder = tmp_path / "cache"
    folder.mkdir()
    monkeypatch.setattr("addnorm.assets.cache.CACHE", folder)
    return folder


def test_a_failed_download_names_the_cause_and_the_remedy(cache):
    with pytest.raises(WheelError, match=f"(?s)No matching distribution.*ADDNORM_NUMPY.*{NAME}"):
        numpy_wheel()
    assert list(cache.iterdir()) == []


def test_a_named_copy_needs_no_index_and_is_kept_for_later_builds(monkeypatch, tmp_path):
    monkeypatch.setenv("ADDNORM_NUMPY", str(shutil.copy(REAL, tmp_path / "any name")))
    assert numpy_wheel().read_bytes() == REAL.read_bytes()
    monkeypatch.delenv("ADDNORM_NUMPY")
    assert numpy_wheel().read_bytes() == REAL.read_bytes()


@pytest.mark.parametrize(
    ("name", "words"),
    [("absent.whl", "is not a file"), ("index", "is not a file"), ("cut.whl", "is damaged")],
)
def test_a_wrong_copy_is_an_error_even_with_a_good_one_kept(
    monkeypatch, tmp_path, cache, name, words
):
    shutil.copy(REAL, cache)
    (tmp_path / "cut.whl").write_bytes(REAL.read_bytes()[:-1])
    monkeypatch.setenv("ADDNORM_NUMPY", str(tmp_path / name))
    with pytest.raises(WheelError, match=f"{name} {words}.*{NAME}"):
        numpy_wheel()


def test_a_half_written_wheel_in_the_cache_is_downloaded_again(index, cache):
    shutil.copy(REAL, index)
    (cache / NAME).write_bytes(REAL.read_bytes()[:1000])
    assert numpy_wheel().read_bytes() == REAL.read_bytes()


def test_another_wheel_from_the_index_is_refused_and_not_kept(index, cache):
    with zipfile.ZipFile(shutil.copy(REAL, index), "a") as wheel:
        wheel.writestr("numpy/extra.py", "")
    with pytest.raises(WheelError, match=f"{VERSION} does not have the pinned hash"):
        numpy_wheel()
    assert list(cache.iterdir()) == []


def test_the_build_reports_a_wrong_copy_without_a_traceback(tmp_path):
    wrong = os.environ | {"ADDNORM_NUMPY": str(tmp_path / "absent.whl")}
    command = [sys.executable, "-m", "addnorm.build"]
    done = subprocess.run(command, env=wrong, cwd=ROOT, text=True, capture_output=True)
    assert done.returncode == 1
    assert done.stderr.startswith(f"Error: {tmp_path / 'absent.whl'} is not a file")
