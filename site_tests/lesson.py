"""`npm run test:lesson SLUG`: build the site, then test one lesson's page, cells and exercises."""

import subprocess
import sys

import pytest

from addnorm.lessons.course import lessons
from addnorm.lessons.sources import suggest


class OnlyLesson:
    """A pytest plugin. It keeps the tests whose parameter is the lesson's page or an id in it."""

    def __init__(self, lesson):
        ids = [block.name for kind in ("cell", "exercise") for block in lesson.of_kind(kind)]
        self._wanted = {f"lessons/{lesson.slug}/", *ids}

    def _is_wanted(self, value):
        return isinstance(value, str) and value in self._wanted

    def pytest_collection_modifyitems(self, items):
        varied = [item for item in items if hasattr(item, "callspec")]
        items[:] = [i for i in varied if any(map(self._is_wanted, i.callspec.params.values()))]


def main(slug="", *options):
    by_slug = {lesson.slug: lesson for lesson in lessons()}
    if slug not in by_slug:
        problem = f"There is no lesson {slug!r}{suggest(slug, list(by_slug))}"
        sys.exit(f"{problem if slug else 'Name a lesson.'}\nThe lessons are: {', '.join(by_slug)}")
    if subprocess.run([sys.executable, "-m", "addnorm.build"]).returncode:
        sys.exit(1)
    folders = ["site_tests/unit", "site_tests/browser"]
    sys.exit(pytest.main([*folders, *options], plugins=[OnlyLesson(by_slug[slug])]))


if __name__ == "__main__":
    main(*sys.argv[1:])
