"""What a lesson may embed, and still let the site be cross-origin isolated."""

import pytest

from addnorm.isolation import may_isolate, record_embeds
from addnorm.paths import SITE

FAR = "https://example.org/a.png"


@pytest.mark.parametrize(
    ("name", "text", "address"),
    [
        ("a.html", f'<img alt="" src="{FAR}">', FAR),
        ("a.html", f'<img srcset="a.png 1x, {FAR} 2x">', FAR),
        ("a.html", "<video><SOURCE\nSRC=//example.org/a.mp4></video>", "//example.org/a.mp4"),
        ("a.html", '<iframe src="../demo/"></iframe>', "../demo/"),
        ("a.html", f'<link rel="stylesheet" href="{FAR}">', FAR),
        ("a.html", f'<p style="background: url({FAR})">', FAR),
        ("a.html", f"<style>\np {{ background: url('{FAR}') }}</style>", FAR),
        ("a.css", f'@import "{FAR}";', FAR),
        ("a.html", f'<img crossorigin src="{FAR}">', None),
        ("a.html", f'<a href="{FAR}"><img src="../a.png"></a><link rel=next href="{FAR}">', None),
        ("a.html", f'<code>&lt;img src="{FAR}"&gt; url({FAR})</code>', None),
    ],
)
def test_a_frame_or_a_file_from_another_origin_rules_isolation_out(tmp_path, name, text, address):
    (tmp_path / "assets/built").mkdir(parents=True)
    (tmp_path / name).write_text(text)
    assert record_embeds(tmp_path) == ([f"{name}: {address}"] if address else [])
    assert may_isolate(tmp_path) == (not address)


def test_the_course_itself_has_none():
    assert (SITE / "index.html").exists() and may_isolate(SITE)
