"""Code for a cell, by which tests compare numbers of threads."""

from addnorm.paths import ROOT

DIGEST = (ROOT / "site_tests/in_page/large_calls.py").read_text("utf-8") + "print(digest())"
