"""A link that holds an experiment, and the sandbox in which someone else's code runs."""

import pytest
from playwright.sync_api import expect

from addnorm.paths import ROOT
from site_tests.support.answers import right_answers
from site_tests.support.audits import audit
from site_tests.support.driving import Cell, wander
from site_tests.support.editing import edited
from site_tests.support.media import tone, wav_file
from site_tests.support.server import Host
from site_tests.support.sharing import ALL_REACHED, ALL_REFUSED, LAY_BAIT, PROBES, TRACES, link_to
from site_tests.support.storage import everything_stored, stored_files
from site_tests.support.uploads import upload

SAMPLE = (ROOT / "site_tests/fixtures/shared-link-v1.txt").read_text("utf-8").strip()
BLOCKED = "Content Security Policy"  # the sandbox tries the network itself, to see that it is shut


def cells_of(page, count):
    roots = page.locator("[data-cell]")
    expect(roots).to_have_count(count)
    return [Cell(page, root.get_attribute("data-cell")) for root in roots.all()]


def sandboxed(page):
    return [worker for worker in page.workers if worker.url.startswith("blob:")]


def test_a_link_shows_its_code_and_another_takes_its_place_in_the_same_tab(visitor):
    page = visitor.open(SAMPLE)
    expect(page.get_by_role("heading", name="Outer product ×")).to_be_visible()
    assert [(cell.state, cell.code[:11]) for cell in cells_of(page, 2)] == [
        ("idle", "x = np.aran"),
        ("idle", "heatmap(np."),
    ]
    page.locator(".md-skip").press("Enter")
    page.locator("h1 .headerlink").press("Enter")
    expect(page).to_have_url(visitor.host.url + SAMPLE)

    visitor.open(link_to(['"\u202e"' + " " * 300 + "; hidden()"], "<img src=x>"))
    expect(page.get_by_role("heading", name="<img src=x>")).to_be_visible()
    expect(page.locator("[data-shared]")).to_contain_text("It held 1 invisible character")
    [cell] = cells_of(page, 1)
    assert cell.code.startswith('"\\u202e"')
    assert cell.root.locator(".cm-scroller").evaluate("e => e.scrollWidth <= e.clientWidth")

    visitor.open(SAMPLE[:-9])
    expect(page.get_by_role("alert")).to_contain_text("it was cut short")
    page.go_back()
    cells_of(page, 1)
    assert not page.frames[1:]


@pytest.mark.slow
def test_share_gives_a_link_to_the_code_on_the_screen_or_says_why_not(visitor):
    code = "print('李', slider('n', 0, 5, 1), textbox('Note'))"
    cell = visitor.cell().write(code)
    cell.root.get_by_label("Note").fill("private")
    cell.until_ended(lambda: cell.root.get_by_role("slider").press("End"))
    page, share = cell.page, cell.page.get_by_role("button", name="Share", exact=True)
    page.evaluate("delete Navigator.prototype.clipboard")  # as on plain HTTP
    share.click()
    expect(page.get_by_role("button", name="Copy the link")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_contain_text("Copied.")
    page.get_by_label("Include the text that I typed in “Note”").check()
    with_text = page.get_by_label("The link").input_value()
    page.keyboard.press("Escape")
    expect(share).to_be_focused()
    cell.clear().editor.press("ControlOrMeta+v")
    link = cell.code

    cell.write("#" * 100_000)
    share.click()
    expect(page.locator("dialog")).to_contain_text("over the limit of 100,000 bytes")
    page.goto(link)
    expect(page.get_by_role("heading", name="My first experiment")).to_be_visible()
    assert cells_of(page, 1)[0].code == code
    expect(page.get_by_role("slider")).to_have_value("5")
    expect(page.get_by_label("Note")).to_have_value("")
    page.goto(with_text)
    expect(page.get_by_label("Note")).to_have_value("private")


def test_shared_code_reaches_nothing_until_it_is_adopted(visitor):
    visitor.tolerated.append(BLOCKED)
    host = visitor.host
    host.faults["probe.js"] = lambda handler: handler.send_bytes(b"", "text/javascript")
    own = visitor.cell("lessons/feed-forward/", "gelu")
    own.run("files.save('diary.txt', 'secret')")
    own.write("sound_picker('Voice')").open_file("Voice", upload("a.wav", wav_file(tone(440))))
    own.check(right_answers("gelu")["reference"])
    first = "import fractions, os\nn = slider('n', 0, 5, 1)\nfile_picker('Text')\n"
    first += "heatmap(np.eye(2), title='<img src=probe>')"
    last = "print(n, files.names(), list(passed_answers()), len(os.listdir('/your-media')))\n"
    last += edited(PROBES, "SITE/", host.url)
    before = everything_stored(own.page)

    page = visitor.open(link_to([first, last]))
    page.evaluate(LAY_BAIT)
    above, cell = cells_of(page, 2)
    assert "<img" in above.until_ended(lambda: above.root.get_by_role("slider").press("End"))
    expect(above.root.get_by_label("Text")).to_have_count(0)
    output = cell.until_ended(page.get_by_role("button", name="Run all").click)
    assert output.split("\n")[:6] == ["5 [] [] 0", *ALL_REFUSED]
    expect(cell.output).to_contain_text("Files are not saved")
    expect(cell.output.locator(".output-card, .output-case")).to_have_count(0)
    assert everything_stored(page) == before
    assert page.evaluate(TRACES) == []
    assert not [path for path in host.requests if "probe" in path]
    assert not audit(page)

    wander(page, page.get_by_role("button", name="Add to my experiments").dblclick)
    assert not page.frames[1:]
    assert page.evaluate("Object.keys(localStorage).join()").count(":experiment:") == 1
    assert cells_of(page, 2)[1].run().split("\n")[:6] == [
        "5 ['diary.txt'] ['gelu'] 1",
        *ALL_REACHED,
    ]
    assert stored_files(page) == [["earlier/diary.txt", "secret"], ["planted.txt", "planted"]]
    assert page.evaluate(TRACES) == ["channel", "cache"]
    assert len([path for path in host.requests if "probe" in path]) == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("allow-scripts", "allow-scripts allow-same-origin", "would not hide your work"),
        ("Content-Security-Policy", "Unknown", "would not close the network"),
    ],
)
def test_nothing_runs_in_a_browser_that_ignores_a_part_of_the_sandbox(visitor, old, new, cause):
    page = visitor.open(link_to(["print('it ran')"]))
    weaken = """([old, text]) => {
      const set = Element.prototype.setAttribute;
      HTMLIFrameElement.prototype.setAttribute = function (name, value) {
        set.call(this, name, value.replace(old, text));
      };
    }"""
    page.evaluate(weaken, [old, new])
    output = cells_of(page, 1)[0].run()
    assert cause in output and "it ran" not in output


@pytest.mark.slow
def test_stop_ends_the_sandbox_and_a_model_is_offered_in_the_next(visit):
    newcomer = visit(host=Host(isolated=True))
    newcomer.tolerated.append(BLOCKED)
    [cell] = cells_of(page := newcomer.open(link_to(["while True: pass"])), 1)
    cell.button("Run").click()
    cell.wait_for("running")
    [worker] = sandboxed(page)
    with worker.expect_event("close"):
        assert "Stopped" in cell.press("Stop")
    assert "It is a download of" in cell.run("minilm.embed(['a']).shape")
    assert cell.press("Load the model and run").strip() == "(1, 384)"
    assert len(sandboxed(page)) == 1
    flood = "for (let i = 0; i < 2e4; i++) postMessage({type: 'event', event: {type: 'unknown'}})"
    assert "so it was stopped" in cell.run(f"import js; js.constructor.constructor({flood!r})()")
    assert not page.frames[1:]
