"""The link that holds an experiment: web/share/link.ts."""

import ast
import random

from addnorm.paths import ROOT
from site_tests.support.sharing import packed
from site_tests.support.typescript import map_in_node

IMPORTS = 'import { fragmentOf, madeVisible, readFragment } from "./share/link";'
SAMPLE = (ROOT / "site_tests/fixtures/shared-link-v1.txt").read_text("utf-8").strip()
FRAGMENT = SAMPLE[SAMPLE.index("#") :]
HIDDEN = "\x00\x0c\x1b\x85\xa0\xad\u200b\u200d\u2028\u202e\u2066\u3164\ufe0f\ufeff\U000e0041"


def read(fragments):
    return map_in_node(IMPORTS, "(each) => readFragment(each).catch((e) => e.message)", fragments)


def round_trip(experiments):
    function = "(each) => fragmentOf(each).then(readFragment, (e) => e.message)"
    return map_in_node(IMPORTS, function, experiments)


def test_the_sample_opens_also_with_the_punctuation_of_a_sentence_after_it():
    cells = ['x = np.arange(3)\nprint("café", x)', "heatmap(np.outer(x, x))"]
    expected = {"name": "Outer product ×", "cells": cells}
    assert read([FRAGMENT, FRAGMENT + ").", FRAGMENT + "%20"]) == [expected] * 3


def test_the_sample_with_controls_opens():
    link = (ROOT / "site_tests/fixtures/shared-link-v1-controls.txt").read_text("utf-8").strip()
    [opened] = read([link.removeprefix("shared/")])
    assert opened["controls"] == [{"n": "5"}, {}]


def test_any_text_comes_back_as_it_went_in():
    rng = random.Random(0)

    def text():
        return "".join(rng.choices("ab \n\r\t\"'\\#%.é李😀\ud800" + HIDDEN, k=rng.randrange(200)))

    sent = [{"name": text(), "cells": [text() for _ in range(1 + i % 5)]} for i in range(40)]
    assert round_trip(sent) == sent


def test_a_link_that_is_cut_or_changed_anywhere_says_so():
    cut = [FRAGMENT[:length] for length in range(3, len(FRAGMENT))]
    assert set(read(cut)) == {"it was cut short: a whole link ends in “.end”"}
    # The last character of the data may have bits to spare.
    places = range(4, len(FRAGMENT) - 5)
    changed = [FRAGMENT[:i] + new + FRAGMENT[i + 1 :] for i in places for new in ("", "%20", "AA")]
    assert set(read(changed)) == {"some of its characters have been changed"}


def test_other_links_are_refused_with_their_cause():
    causes = {
        "#heading": "holds no experiment",
        "#v2.abc": "newer version",
        "#v1." + "A" * 16_000 + ".end": "the limit is 16,000",
        packed({"name": "", "cells": ["#" * 10_000_000]}): "limit of 100,000 bytes",
        packed({"name": "", "cells": [""] * 51}): "51 cells, and the limit is 50",
        packed(None): "not an experiment",
        packed({"name": "", "cells": [""], "controls": [{"n": 5}]}): "not an experiment",
        packed({"name": "", "cells": []}): "not an experiment",
        packed({"name": "", "cells": [["print(1)"]]}): "not an experiment",
    }
    for said, cause in zip(read(list(causes)), causes.values(), strict=True):
        assert cause in said


def test_no_link_is_made_that_would_be_refused():
    noise = random.Random(0).randbytes(13_000).hex()
    too_much = [{"name": "", "cells": cells} for cells in ([noise], ["#" * 100_000], [""] * 51)]
    long, large, many = round_trip(too_much)
    assert "limit is 16,000" in long and "100,000 bytes" in large and "limit is 50" in many


def test_what_cannot_be_seen_is_written_out_and_a_string_keeps_its_value():
    cells = [f'"é李😀\t{HIDDEN}"', "# a comment\rhidden()\r\n"]
    [shown] = map_in_node(IMPORTS, "madeVisible", [{"name": "\u202eA\n b", "cells": cells}])
    literal, comment = shown["cells"]
    assert not set(HIDDEN) & set(literal) and "é李😀\t" in literal
    assert ast.literal_eval(literal) == f"é李😀\t{HIDDEN}"
    assert comment == "# a comment\nhidden()\n"  # Python too ends a line at a carriage return
    assert (shown["name"], shown["escaped"]) == ("A b", len(HIDDEN))
