"""Every cell of every lesson, run once from the top of its page, and the slowest of them."""

from statistics import median

from addnorm.lessons.course import lessons
from site_tests.bench.sites import PRESS, Ours, open_lesson, until_idle
from site_tests.support.driving import Cell

SLOWEST = 20


def measure(bench, row):
    """A cell that is the first to need a model also waits for it to be fetched and read."""
    runs = []
    with bench.open(Ours) as site:
        site.settle()
        for lesson in (each for each in lessons() if each.of_kind("cell")):
            open_lesson(site.page, lesson.address)
            until_idle(bench.browser)
            for block in lesson.of_kind("cell"):
                cell = Cell(site.page, block.name)
                cell.root.scroll_into_view_if_needed()
                seconds = cell.root.evaluate(PRESS, ["run"]) / 1000
                models = [word for word in block.words if word.startswith("model=")]
                if cell.state != "done":
                    row(f"The cell {block.name}", seconds, unit="s", note=f"ended as {cell.state}")
                runs.append((seconds, block.name, ", ".join([lesson.slug, *models])))
    for seconds, name, note in sorted(runs, reverse=True)[:SLOWEST]:
        row(f"The cell {name}", seconds, unit="s", note=note)
    times = [seconds for seconds, *_ in runs]
    row(f"Any of {len(runs)} cells", median(times), unit="s", note=f"{sum(times):.0f} s in all")
