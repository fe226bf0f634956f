"""The essentials in Firefox and WebKit, through Selenium. .ci/run installs both and gives a display."""

import base64
import os
import re
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import WebDriverWait

from addnorm.paths import ROOT
from site_tests.support import media
from site_tests.support.answers import right_answers, wrong_answers
from site_tests.support.editing import edited
from site_tests.support.server import Host
from site_tests.support.sharing import ALL_REFUSED, LAY_BAIT, PROBES, TRACES, link_to
from site_tests.support.threads import BUSY, DIGEST, DIGEST_WITH_HELP
from site_tests.support.zips import members

PATIENCE = 600  # seconds; a bound on hangs, while other tests share the cores

COUNT_STORED_FILES = """const [done] = arguments;
indexedDB.open("addnorm:/a/b/:files").onsuccess = ({ target }) => {
  const counting = target.result.transaction("v1").objectStore("v1").count();
  counting.onsuccess = () => done(counting.result);
};"""
# Asking the driver again and again would cost as much as the run.
RUN_ENDED = """const [runs, done] = arguments, cell = document.querySelector("[data-cell=layer_norm]");
const look = () => cell.dataset.runs !== runs && done();
new MutationObserver(look).observe(cell, {attributeFilter: ["data-runs"]});
look();"""
DROP = """const [picker, files] = arguments, dataTransfer = new DataTransfer();
for (const [name, data] of files)
  dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
picker.dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));"""


def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    # With no graphics card, compositing each frame would take a whole core.
    settings = os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    settings["JSC_useSharedArrayBuffer"] = "1"  # which Safari has on an isolated page
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=settings)
    return webdriver.WebKitGTK(options, service)


class Lesson:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def open(self, page="lessons/layer-norm/"):
        """WebKit's driver may return while the old page is still there."""
        self.driver.execute_script("window.isOld = true")
        self.driver.get(self.site + page)
        self.wait_until(lambda: self.driver.execute_script("return !window.isOld"))
        self.find("[data-owner]")
        return self

    def find(self, selector):
        element = self.driver.find_element("css selector", selector)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def attribute(self, name):
        return self.find('[data-cell="layer_norm"]').get_attribute(name)

    def wait_until(self, condition):
        WebDriverWait(self.driver, PATIENCE, 0.1).until(lambda _: condition())

    def write(self, code):
        # A click in the editor's middle may land on one of the shapes beside the code.
        editor = self.find('[data-cell="layer_norm"] .cm-content')
        self.driver.execute_script("arguments[0].focus()", editor)
        ActionChains(self.driver).key_down(Keys.CONTROL).send_keys("a").key_up(
            Keys.CONTROL
        ).perform()
        paste = """const event = new Event("paste", {bubbles: true, cancelable: true});
          event.clipboardData = {getData: () => arguments[0]};
          document.activeElement.dispatchEvent(event);"""
        self.driver.execute_script(paste, code)

    def begin(self, action):
        """By key. In WebKit, a figure above that is redrawn can move the button from under a click."""
        self.find(f'[data-cell="layer_norm"] [data-action="{action}"]').send_keys(Keys.ENTER)

    def press(self, action, code=None):
        if code:
            self.write(code)
        return self.after(lambda: self.begin(action))

    def after(self, start):
        """The output, once the run that `start` begins has ended."""
        runs = self.attribute("data-runs")
        start()
        self.driver.execute_async_script(RUN_ENDED, runs)
        return (
            self.find('[data-cell="layer_norm"] [data-output]').get_attribute("textContent").strip()
        )


@pytest.fixture(scope="module", params=[firefox, webkit])
def lesson(request):
    host = Host()
    with request.param() as driver:
        driver.implicitly_wait(60)  # WebKit's driver does not wait for the page's scripts
        driver.set_script_timeout(PATIENCE)
        driver.set_window_size(1280, 1000)
        yield Lesson(driver, host.url).open()
    host.close()


def test_run(lesson):
    assert lesson.press("run", "import fractions\nprint(np.arange(4).sum())") == "6"
    assert "A heat map of 2 rows" in lesson.press("run", "heatmap(np.eye(2))")


def test_check(lesson):
    assert "outside the square root" in lesson.press(
        "check", wrong_answers("layer_norm")["eps-outside-root"]
    )
    lesson.press("check", right_answers("layer_norm")["reference"])
    assert lesson.attribute("data-verdict") == "pass"


def test_a_figure_follows_a_drag_with_the_answer_that_has_just_passed(lesson):
    figure = '[data-figure="onto-the-circle"]'
    lesson.wait_until(lambda: "your own layer_norm" in lesson.find(f"{figure} .figure-credit").text)
    before = lesson.find(f"{figure} .figure-readout").text
    handle = lesson.find(f"{figure} [role=slider]")
    ActionChains(lesson.driver).drag_and_drop_by_offset(handle, -40, 30).perform()
    lesson.wait_until(lambda: lesson.find(f"{figure} .figure-readout").text != before)
    assert float(handle.get_attribute("aria-valuenow")) < 1


def test_the_workbench_fills_the_window_runs_and_closes(lesson):
    lesson.begin("workbench")
    task, cell = (lesson.find(pane).size["width"] for pane in ("[data-workbench]", "[data-panes]"))
    assert task + cell == pytest.approx(lesson.driver.execute_script("return innerWidth"), abs=20)
    assert lesson.press("run", "6 * 7") == "42"
    lesson.find('[aria-label="Close the workbench"]').click()
    is_closed = "return !document.querySelector('[data-workbench]')"
    lesson.wait_until(lambda: lesson.driver.execute_script(is_closed))


def test_a_failed_check_shows_the_line_the_shapes_and_their_values(lesson):
    code = """def layer_norm(x, gamma, beta, eps=1e-5):
    centred = x - x.mean(-1, keepdims=True)
    variance = (centred**4).mean(-1, keepdims=True)
    return gamma * centred / np.sqrt(variance + eps) + beta"""
    assert "Look here first: line 3." in lesson.press("check", code)
    lesson.find('[data-shape][data-array="centred"]').click()
    assert lesson.find("[data-values] tbody td:not(:empty)").is_displayed()


def test_the_fast_loops_are_in_use_and_right(lesson):
    paths = [ROOT / f"site_tests/in_page/{name}.py" for name in ("kernels", "shortcuts")]
    source = "\n".join(path.read_text("utf-8") for path in paths)
    checks = re.findall(r"^def (check_\w+)\b(?<!gigabytes)", source, re.MULTILINE)
    calls = "; ".join(f"run({name})" for name in checks)
    assert lesson.press("run", f"{source}\n{calls}").split() == ["held"] * len(checks) != []


def test_the_int8_kernel_is_in_use_and_right(lesson):
    source = (ROOT / "site_tests/in_page/int8.py").read_text("utf-8")
    checks = re.findall(r"^def (check_\w+)", source, re.MULTILINE)
    calls = "; ".join(f"run({name})" for name in checks)
    assert lesson.press("run", f"{source}\n{calls}").split() == ["held"] * len(checks) != []


def test_a_model_a_file_a_quiz_answer_and_an_edit_are_there_after_a_reload(lesson):
    """One reload serves them all, since each starts Python and its spare again."""
    embed, quiz = "minilm.embed(['a']).shape", '[data-quiz="norm-how-many-means"]'
    assert "It is a download of" in lesson.press("run", embed)
    assert lesson.after(lesson.find('[data-cell="layer_norm"] .offer button').click) == "(1, 384)"
    lesson.find(f"{quiz} input").send_keys("10")
    lesson.find(f"{quiz} button").click()
    lesson.press("run", "files.save('a.bin', bytes([7]) * 2_000_000)")
    if isinstance(lesson.driver, webdriver.WebKitGTK):
        # Its driver opens only private windows, where IndexedDB takes no Blob.
        assert "not saving your work" in lesson.find(".banner[role=alert]").text
        lesson.find(".banner[role=alert] button:last-child").click()
        assert_the_file_is_read_and_again_once_replaced(lesson)
    else:
        lesson.wait_until(lambda: lesson.driver.execute_async_script(COUNT_STORED_FILES))
    on_one_thread = lesson.press("run", DIGEST)
    lesson.write(embed)

    is_stored = "return Boolean(navigator.serviceWorker.controller)"
    lesson.wait_until(lambda: lesson.driver.execute_script(is_stored))
    lesson.open()  # a return visit, which is isolated, as are the tests below
    lesson.wait_until(lambda: lesson.find(quiz).get_attribute("data-result") == "right")
    assert lesson.find('[data-cell="layer_norm"] .cm-content').get_attribute("textContent") == embed
    assert lesson.press("run") == "(1, 384)"
    assert lesson.press("run", DIGEST_WITH_HELP) == on_one_thread
    lesson.write(BUSY)
    lesson.begin("run")
    lesson.wait_until(lambda: lesson.attribute("data-state") == "running")
    assert "Stopped" in lesson.press("stop")
    assert lesson.press("run", DIGEST_WITH_HELP) == on_one_thread
    if isinstance(lesson.driver, webdriver.Firefox):
        assert_the_file_is_read_and_again_once_replaced(lesson)


def assert_the_file_is_read_and_again_once_replaced(lesson):
    halve = "data = files.read('a.bin'); files.save('a.bin', data[::2]); print(sum(data))"
    assert "14000000" in lesson.press("run", halve)
    assert "7000000" in lesson.press("run")


def test_photos_and_a_recording_are_decoded(lesson):
    def drop(code, kind, files):
        lesson.write(code)
        picker = lesson.find(f".control-{kind}:has([data-open]:enabled)")
        packed = [[name, base64.b64encode(content).decode()] for name, content in files.items()]
        return lesson.after(lambda: lesson.driver.execute_script(DROP, picker, packed))

    photos = media.good_photos()
    files = {name: content for name, (content, *_) in photos.items()} | media.cut_photos()
    media.assert_photos(drop(media.DESCRIBE_PHOTOS, "photos_picker", files), photos)
    assert lesson.find(".control-media [role=status]").text.count("damaged or cut short") == 3
    media.assert_stereo(drop(media.DESCRIBE_SOUND, "sound_picker", {"a.wav": media.stereo_file()}))


def test_a_backup_is_restored_and_made(lesson):
    driver = lesson.open("your-work/").driver
    # The file goes in, and the download comes out, without a dialog of the browser's.
    choose = """const [bytes] = arguments, chosen = new DataTransfer();
      chosen.items.add(new File([new Uint8Array(bytes)], "backup.zip"));
      const field = document.querySelector("[data-task=restore]");
      field.files = chosen.files;
      field.dispatchEvent(new Event("change"));
      URL.createObjectURL = (blob) => void (window.saved = blob);
      HTMLAnchorElement.prototype.click = () => {};"""
    driver.execute_script(choose, list((ROOT / "site_tests/fixtures/backup-v1.zip").read_bytes()))
    said = lesson.find(".task:has([data-task=restore]) [role=status]")
    lesson.wait_until(lambda: said.text and "…" not in said.text)
    if "Yes, add it" in said.text:  # the tests above have left work here
        driver.execute_script("arguments[0].querySelectorAll('button')[1].click()", said)
    lesson.wait_until(lambda: "…" not in said.text and "Cancel" not in said.text)
    assert "and 2 files" in said.text
    driver.execute_script("document.querySelector('[data-task=backup]').click()")
    lesson.wait_until(lambda: "Restored" not in said.text and "…" not in said.text)
    read = "saved.arrayBuffer().then((bytes) => arguments[0]([...new Uint8Array(bytes)]))"
    assert members(bytes(driver.execute_async_script(read)))["files/w.bin"] == b"12"


def test_shared_code_runs_with_a_model_and_reaches_nothing(lesson):
    embed = "import fractions\nprint(minilm.embed(['a']).shape)\n"
    lesson.open(link_to([embed + edited(PROBES, "SITE/", lesson.site)]))
    lesson.driver.execute_async_script(f"({LAY_BAIT})().then(arguments[0])")
    lesson.find('[data-action="run"]').click()
    output = lesson.find("[data-output]")
    lesson.wait_until(lambda: output.text)
    if "This code needs the model" in output.text:
        lesson.find("[data-output] .offer button").click()
    lesson.find('[data-cell]:is([data-state="done"], :has(.bad))')
    assert output.text.splitlines()[: 1 + len(ALL_REFUSED)] == ["(1, 384)", *ALL_REFUSED]
    assert lesson.driver.execute_async_script(f"({TRACES})().then(arguments[0])") == []


def test_the_explorer_opens_a_recorded_head_down_to_its_numbers(lesson):
    lesson.open("explore/")
    strongest = lesson.find("[data-highest] button")
    ActionChains(lesson.driver).click(strongest).perform()
    lesson.wait_until(lambda: "23, attention, head 7" in lesson.find("[data-steps-title]").text)
    # Its numbers stand in equal columns, so the middle of a row of eight is where the fifth begins.
    row = lesson.find('[data-step="attention.weights"] .selected span')
    ActionChains(lesson.driver).move_to_element_with_offset(row, -4, 0).click().perform()
    assert "column ␣Reed: 0.88" in lesson.find('[data-step="attention.weights"] .working p').text
    beside, steps = (f"document.querySelector('.explorer-{name}')" for name in ("next", "steps"))
    gap = f"return {steps}.getBoundingClientRect().top - {beside}.getBoundingClientRect().bottom"
    assert lesson.driver.execute_script(gap) > 0, "the probabilities cover the steps"


def test_stop(lesson):
    """It comes last, since WebKit may let the loop spin on in the worker that was ended."""
    lesson.open().write("while True: pass")
    lesson.begin("run")
    lesson.wait_until(lambda: lesson.attribute("data-state") == "running")
    assert "Stopped" in lesson.press("stop")
    assert lesson.press("run", "6 * 7") == "42"
