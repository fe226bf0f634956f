"""The editor, and the exercise around it."""

from playwright.sync_api import expect

from site_tests.support.answers import right_answers
from site_tests.support.driving import Cell, go_to
from site_tests.support.editing import edited

BLOCK = """def encoder_block(x, p, num_heads, mask=None, activation=relu):
    a = multi_head_attention(x, x, p["attention"], num_heads, mask)
    h = layer_norm(x + a, **p["norm1"])
    return layer_norm(SECOND, **p["norm2"])"""
UPDATE = 'feed_forward(h, p["feed_forward"], activation)'


def test_a_missing_residual_is_named_and_the_corrected_block_passes(visitor):
    cell = visitor.cell("lessons/encoder-block/", "encoder_block")
    cell.check(edited(BLOCK, "SECOND", UPDATE))
    assert cell.verdict == "fail"
    expect(cell.output.locator(".verdict-title")).to_contain_text("residual")
    expect(cell.status).to_contain_text("residual")  # what a screen reader hears
    cell.check(edited(BLOCK, "SECOND", f"h + {UPDATE}"))
    assert cell.verdict == "pass"


def test_by_keyboard_alone_it_indents_completes_runs_and_leaves(visitor):
    cell = visitor.cell().write("")
    keys = cell.page.keyboard
    keys.press("Delete")
    keys.type("for token in 'a':\nprint(np.tan")
    options = cell.page.get_by_role("option")
    expect(options.first).to_have_text("tan")
    keys.type("h(0), tok")
    expect(options.first).to_have_text("token")
    keys.type("en, layer_n")
    expect(options.first).to_contain_text("layer_norm(x, gamma, beta, eps)")
    keys.type("orm.__name__)")
    assert cell.code == "for token in 'a':\n    print(np.tanh(0), token, layer_norm.__name__)"
    assert cell.until_ended(lambda: keys.press("Shift+Enter")).strip() == "0.0 a layer_norm"
    keys.press("Escape")
    keys.press("Tab")
    expect(cell.button("Run")).to_be_focused()


def test_reset_can_be_undone(visitor):
    cell = visitor.cell()
    starter = cell.code
    cell.write("mine = 1").button("Reset").click()
    assert cell.code == starter
    cell.button("Undo").click()
    assert cell.code == "mine = 1"
    cell.button("Reset").click()
    cell.editor.press("ControlOrMeta+z")
    assert cell.code == "mine = 1"


def test_hints_come_one_at_a_time_and_the_solution_on_request(visitor):
    page = visitor.open("lessons/layer-norm/")
    expect(page.get_by_text("Hint 2 of 3")).to_be_hidden()
    page.get_by_text("Hint 1 of 3").click()
    expect(page.get_by_text("Hint 2 of 3")).to_be_visible()
    expect(page.get_by_text("Hint 3 of 3")).to_be_hidden()
    expect(page.locator(".solution pre")).to_be_hidden()
    page.get_by_text("Show the solution").click()
    assert page.locator(".solution pre").inner_text() == right_answers("layer_norm")["reference"]


def test_there_and_back_mounts_each_widget_once(visitor):
    page = visitor.open("playground/")
    Cell(page).run("1")
    go_to(page, "Layer norm")
    expect(Cell(page, "layer_norm").editor).to_be_visible()
    page.go_back()
    cell = Cell(page)
    assert cell.run("print('once')").strip() == "once"
    assert (page.locator(".cm-editor").count(), cell.root.get_attribute("data-runs")) == (1, "1")
    assert (
        cell.editor.evaluate("e => getComputedStyle(e).whiteSpace") == "break-spaces"
    )  # still styled
