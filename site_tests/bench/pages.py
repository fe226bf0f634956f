"""The main thread's work on opening each page, for a newcomer and for one who has done everything."""

from statistics import median

from addnorm.lessons.course import lessons
from site_tests.bench.sites import Ours, until_idle
from site_tests.support.answers import accepted_answers
from site_tests.support.clutter import cluttered
from site_tests.support.pages import built_pages
from site_tests.support.progress import entries_of
from site_tests.support.visitors import SAVE_DATA

SLOWEST = 8


def _all_the_work():
    answers = {name: cluttered(name, code) for name, code in accepted_answers(0).items()}
    checks = [{"at": at, "passed": False, "mistakes": ["wrong-axis"]} for at in range(20)]
    quizzes = [block.name for lesson in lessons() for block in lesson.of_kind("quiz")]
    return {
        "code": {name: {"code": code, "starter": ""} for name, code in answers.items()},
        "pass": {name: {"code": code} for name, code in answers.items()},
        "attempts": {name: {"codes": [code] * 5} for name, code in answers.items()},
        "history": {name: {"checks": checks} for name in answers},
        "quiz": {name: {"answer": ["1"], "right": False, "missed": True} for name in quizzes},
    }


def _busy_seconds(site, url):
    site.page.goto("about:blank")
    session = site.context.new_cdp_session(site.page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    site.page.goto(url)
    until_idle(site.browser)
    metrics = {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}
    session.detach()
    return metrics["TaskDuration"]


def measure(bench, row):
    url = bench.links[Ours].url
    for who, records in {"a newcomer": {}, "all the work saved": _all_the_work()}.items():
        with bench.open(Ours) as site:
            site.context.add_init_script(SAVE_DATA)  # so that Python waits for a Run
            site.page.evaluate("all => Object.assign(localStorage, all)", entries_of(records))
            times = {page: _busy_seconds(site, url + page) for page in built_pages()}
        row(f"Main thread: any of {len(times)} pages, {who}", median(times.values()))
        for page in sorted(times, key=times.get, reverse=True)[:SLOWEST]:
            row(f"  /{page}", times[page])
