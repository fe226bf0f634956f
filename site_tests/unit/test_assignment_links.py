"""An assignment's link and a handed-in file's name, on seeded texts in many scripts."""

import random
import re
import unicodedata
from urllib.parse import parse_qs

from site_tests.support.typescript import map_in_node

PIECES = [
    *"aZ09 .,-_~+%&=?#/\\:*<>|\"'`$!\t\n\0",
    *["é", "e\u0301", "李", "Ζωή", "محمد", "हिन्दी", "𠮷", "😀", "\u202e", "\u200d"],
    *["..", "%2C", "CON", "nul", "COM¹", "&lessons=x"],
]
IDS = ["attention", "layer-norm", "layer_norm", "gelu", "bpe"]
RESERVED_ON_WINDOWS = r"(?i)(CON|PRN|AUX|NUL|(COM|LPT)[\d¹²³]) *(\..*)?"


def text(rng, longest):
    return "".join(rng.choices(PIECES, k=rng.choice([0, 1, 2, 5, longest])))


def file_names(pairs):
    imports = 'import { fileName } from "./progress/file-name";'
    return map_in_node(imports, "(pair) => fileName(...pair)", pairs)


def test_a_link_reads_back_the_same_in_the_page_and_in_python_and_is_safe_in_double_quotes():
    rng = random.Random(0)
    assignments = [
        {
            "title": text(rng, 40)[:100].strip(),
            **{part: typed for part in ("due", "instructions") if (typed := text(rng, 9).strip())},
            "lessons": rng.sample(IDS, lessons := rng.randrange(4)),
            "exercises": rng.sample(IDS, rng.randrange(0 if lessons else 1, 4)),
        }
        for _ in range(1000)
    ]
    imports = 'import { queryOf, readQuery } from "./assignment/link";'
    results = map_in_node(imports, "(a) => [queryOf(a), readQuery(queryOf(a))]", assignments)
    for assignment, (query, reading) in zip(assignments, results, strict=True):
        assert reading == {"assignment": assignment, "faults": []}
        assert re.fullmatch(r"[\w%+*.,&=-]+", query, re.ASCII)
        assert parse_qs(query) == {
            part: [value if isinstance(value, str) else ",".join(value)]
            for part, value in assignment.items()
            if value
        }


def test_the_longest_instructions_that_the_picker_allows_are_read_whole():
    work = {"title": "😀" * 100, "due": "李" * 100, "lessons": IDS, "exercises": []}
    typed = ["x" * 1000, "x" * 1001, "Ж" * 1000, "李" * 1000, "😀" * 1000, "a&李" * 700]
    imports = """import { excessOf, queryOf, readQuery } from "./assignment/link";
      function isReadWhole(assignment, length) {
        const instructions = [...assignment.instructions].slice(0, length).join("");
        try { return !readQuery(`?${queryOf({ ...assignment, instructions })}`).faults.length; }
        catch { return false; }
      }"""
    at_the_edge = """(a) => {
      const room = [...a.instructions].length - excessOf(a);
      return [isReadWhole(a, room), isReadWhole(a, room + 1)];
    }"""
    results = map_in_node(imports, at_the_edge, [work | {"instructions": each} for each in typed])
    assert results == [[True, True]] + [[True, False]] * 5


def test_a_file_name_is_safe_on_every_system_and_keeps_the_letters_of_the_name():
    rng = random.Random(0)
    pairs = [(text(rng, 100) or "CON", text(rng, 100)) for _ in range(1000)]
    for (name, _), file in zip(pairs, file_names(pairs), strict=True):
        stem = file.removesuffix(".json")
        assert stem != file and stem[0].isalnum() and len(file.encode()) <= 166
        assert all(c in "-_" or unicodedata.category(c)[0] in "LMN" for c in stem), file
        assert not re.fullmatch(RESERVED_ON_WINDOWS, file)
        letters = [c for c in unicodedata.normalize("NFC", name) if c.isalnum()]
        kept = [c for c in stem.partition("_")[0] if c.isalnum()]
        if letters:
            assert kept == (letters if len(name.encode()) <= 100 else letters[: len(kept) or 1])


def test_file_names_read_as_the_names_do():
    expected = {
        ("Zoë O'Brien", "Week 3: masks"): "Zoë-O-Brien_Week-3-masks.json",
        ("हिन्दी नाम", ""): "हिन्दी-नाम_assignment.json",
        ("😀", "../x"): "learner_x.json",
    }
    assert file_names(list(expected)) == list(expected.values())
