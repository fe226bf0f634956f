"""With the server gone, across an update, and where there is no service worker at all."""

import re

import pytest
from playwright.sync_api import expect

from addnorm.isolation import record_embeds
from addnorm.paths import SITE
from site_tests.support.driving import PATIENCE, Cell, go_to, until_quiet, wander
from site_tests.support.editing import edited
from site_tests.support.isolation import IN_PYTHON, is_isolated, isolate, wait_until_stored
from site_tests.support.pieces import fetched
from site_tests.support.server import Host
from site_tests.support.serving import served
from site_tests.support.threads import DIGEST_WITH_HELP
from site_tests.support.touring import travel
from site_tests.support.updating import NEW_PAGE, copy_without_models, update

LESSON = "lessons/layer-norm/"


def cut_off(visitor):
    visitor.tolerated.append("fetching the script")  # the browser's look for an update
    visitor.host.close()
    visitor.context.new_cdp_session(visitor.page).send("Network.clearBrowserCache")


@pytest.mark.slow
def test_after_one_run_a_change_of_page_isolates_the_lesson_and_it_runs_with_the_server_gone(visit):
    visitor = visit(service_workers="allow")
    cell = visitor.cell(LESSON, "sizes-drift")
    cell.run()
    wait_until_stored(cell.page)
    cell.run("'a quick run, which a load may lose'")
    with cell.page.expect_event("load"):
        cell.page.locator(".next-link:visible").click()
    assert is_isolated(cell.page)
    cut_off(visitor)
    with cell.page.expect_response("**/*.wasm") as wasm:
        visitor.open(LESSON)
    assert "shared-memory" in wasm.value.headers  # so the browser can keep its compiled code
    assert "a quick run" in cell.code
    assert cell.run(IN_PYTHON).strip() == "True"
    assert cell.run(DIGEST_WITH_HELP).strip().isdigit()
    assert cell.run("import fractions\nprint(fractions.Fraction(2, 4))\nbars([1])")[:4] == "1/2\n"
    expect(cell.output.locator(".plot svg")).to_be_visible()
    with_a_small_model = travel(visitor, "lessons/bpe/")["real-tokens"]
    assert "st|raw|berry" in with_a_small_model.run()
    assert with_a_small_model.state == "done"
    expect(visitor.open("practice/").locator("[data-symptom]")).to_be_visible()
    page = visitor.open("assignment/?title=Offline&exercises=gelu")
    expect(page.get_by_role("link", name="gelu: not begun")).to_be_visible()
    page.get_by_role("textbox", name="Search").press_sequentially("softmax")
    expect(page.locator(".md-search-result__link").first).to_be_visible()


@pytest.mark.slow
@pytest.mark.sweep
def test_what_addnorm_serve_sends_compressed_is_stored_and_runs_offline(browser):
    with browser.new_page() as page:
        with served(SITE) as server:
            response = page.goto(server.address + LESSON)
            assert response.headers["content-encoding"] == "gzip"
            assert is_isolated(page)
            Cell(page, "sizes-drift").run()
            wait_until_stored(page)
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.reload()
        assert "After 24 layers" in Cell(page, "sizes-drift").run()


@pytest.mark.slow
def test_one_button_stores_the_whole_course_with_the_model(visit):
    visitor = visit(service_workers="allow")
    page = visitor.open("your-work/")
    expect(store_everything(page)).to_contain_text("It now works offline", timeout=PATIENCE)
    expect(page.locator(".task").last).not_to_contain_text("tokenizer")  # a part of the course
    cut_off(visitor)
    cell = visitor.cell("lessons/real-model/", "embed-sentences")
    assert cell.run("minilm.embed(['a']).shape").strip().endswith("(1, 384)")


def store_everything(page):
    page.get_by_label("with the pretrained model all-MiniLM-L6-v2").check()
    page.get_by_role("button", name="Store the whole course").click()
    return page.locator(".task [role=status]").last


@pytest.mark.slow
def test_a_model_that_does_not_fit_is_not_reported_as_stored(visit):
    visitor = visit(service_workers="allow")
    page = visitor.open("your-work/")
    expect(page.get_by_text("The course is not stored yet.")).to_be_visible()
    browser, origin = visitor.context.new_cdp_session(page), {"origin": visitor.host.origin}
    browser.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 35e6})
    status = store_everything(page)
    expect(status).to_contain_text("storage is full", timeout=PATIENCE)
    expect(status).to_contain_text("stored, without the model")

    browser.send("Storage.overrideQuotaForOrigin", origin)
    expect(store_everything(page)).to_contain_text("stored, with the model", timeout=PATIENCE)
    assert fetched(visitor.host) == [0, 1, 2]


@pytest.mark.slow
def test_a_store_that_the_browser_has_emptied_is_reported_and_filled_again(visit):
    visitor = visit(service_workers="allow")
    page = visitor.open("your-work/")
    status = store_everything(page)
    expect(status).to_contain_text("It now works offline", timeout=PATIENCE)
    page.evaluate("""async () => {
      for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const key of await cache.keys())
          if (/glossary|minilm/.test(key.url)) await cache.delete(key);
      }
    }""")
    page.reload()
    expect(status).to_have_text(re.compile(r"^Only \d+ of the course's \d+ files are stored.$"))
    expect(store_everything(page)).to_contain_text("stored, with the model", timeout=PATIENCE)
    cut_off(visitor)
    expect(visitor.open("glossary/").locator("h1")).to_contain_text("Glossary")


@pytest.fixture
def site(tmp_path):
    return copy_without_models(tmp_path / "site")


@pytest.fixture
def outdated(visit, site):
    """A visitor with a run going in one tab, whose host then gets a new version."""
    visitor = visit(host=Host(site), service_workers="allow")
    working = visitor.cell()
    working.start("while True: pass")
    wait_until_stored(working.page)

    update(site, NEW_PAGE | {"assets/built/main.js": "window.isNew=1"})
    visitor.page = visitor.context.new_page()
    expect(offer_on(visitor.open("glossary/"))).to_be_visible(timeout=PATIENCE)
    return visitor, working


def offer_on(page):
    return page.get_by_role("button", name="Update now")


def versions(page):
    return page.get_by_text("new page").count(), page.evaluate("window.isNew ?? 0")


def expect_the_new_version(page):
    expect(page.get_by_text("new page")).to_be_visible()
    page.wait_for_load_state()
    assert versions(page) == (1, 1)
    assert is_isolated(page)


@pytest.mark.slow
def test_an_update_waits_for_other_tabs_and_the_learner_and_then_arrives_whole(outdated):
    visitor, working = outdated
    page = visitor.page
    offer_on(page).click()
    expect(page.get_by_text("Close the course's other tabs, then press")).to_be_visible()
    go_to(working.page, "Glossary")  # its first visit is not isolated at the cost of a run
    wander(working.page, working.page.go_back)
    assert (versions(page), working.state) == ((0, 0), "running")

    working.page.close()
    page.reload()
    until_quiet(page)  # Chromium may put off a switch while files load
    expect(offer_on(page)).to_be_visible()
    assert versions(page) == (0, 0)
    page.evaluate("void (onpagehide = () => (sessionStorage.lastSeen = document.body.innerText))")
    offer_on(page).click()
    expect_the_new_version(page)
    assert "This page reloads when the new" in page.evaluate("sessionStorage.lastSeen")
    assert visitor.cell().code == "while True: pass"


@pytest.mark.slow
def test_a_switch_that_an_earlier_page_asked_for_leaves_no_old_page_open(outdated):
    visitor, working = outdated
    working.page.close()
    visitor.page.reload()
    until_quiet(visitor.page)
    assert versions(visitor.page) == (0, 0)
    visitor.page.evaluate(
        "void navigator.serviceWorker.ready.then(({waiting}) => waiting.postMessage('update'))"
    )
    expect_the_new_version(visitor.page)


@pytest.mark.slow
def test_the_tab_of_a_first_visit_is_offered_an_update_and_is_not_reloaded(visit, site):
    visitor = visit(host=Host(site), service_workers="allow")
    page = visitor.context.new_page()
    page.clock.install()
    page.goto(visitor.host.url + "your-work/")
    page.get_by_role("button", name="Store the whole course").click()
    stored = page.get_by_text("It now works offline")
    expect(stored).to_be_visible(timeout=PATIENCE)
    update(site, NEW_PAGE)
    page.clock.fast_forward("05:00")
    expect(offer_on(page)).to_be_visible(timeout=PATIENCE)
    expect(stored).to_be_visible()


@pytest.mark.slow
@pytest.mark.sweep
def test_an_update_that_embeds_another_origins_image_gives_up_isolation(visit, site):
    visitor, elsewhere = visit(host=Host(site, isolated=True), service_workers="allow"), Host()
    visitor.tolerated.append(f"another origin: {elsewhere.origin}")
    page = isolate(visitor).open("course/")
    assert is_isolated(page)
    glossary, image = site / "glossary/index.html", f"{elsewhere.url}assets/preview.png"
    embed = f'<img id="far" src="{image}"></article>'
    glossary.write_text(edited(glossary.read_text("utf-8"), "</article>", embed), "utf-8")
    record_embeds(site)
    update(site, {})
    go_to(page, "Practice")
    until_quiet(page)
    with page.expect_event("load"):
        offer_on(page).click(timeout=PATIENCE)
    go_to(page, "Glossary")  # from a page that was stored with the headers
    expect(page.locator("#far")).to_have_js_property("naturalWidth", 1200)
    elsewhere.close()


@pytest.mark.slow
def test_an_update_that_lacks_a_model_leaves_the_stored_copy(visit, site):
    visitor = visit(host=Host(site), service_workers="allow")
    page, built = visitor.open("your-work/"), f"{visitor.host.url}assets/built/"
    kept, dropped = f"{built}model/minilm-0123456789ab/00.bin", f"{built}model/withdrawn-0/00.bin"
    cache = "caches.open('addnorm-model:/a/b/')"
    for url in (kept, dropped):
        page.evaluate(f"{cache}.then((cache) => cache.put('{url}', new Response('weights')))")
    page.get_by_role("button", name="Store the whole course").click()
    expect(page.get_by_text("It now works offline")).to_be_visible(timeout=PATIENCE)
    urls = page.evaluate(f"{cache}.then(async (cache) => (await cache.keys()).map((r) => r.url))")
    assert [url for url in urls if "/model/" in url] == [kept]


def test_opened_as_a_file_the_page_says_how_to_serve_it(browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((SITE / LESSON / "index.html").as_uri())
        expect(page.get_by_role("alert")).to_contain_text("addnorm serve")
