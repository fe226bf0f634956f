"""A newcomer's first Run and first edit, as the home page describes them."""

from playwright.sync_api import expect


def test_one_run_and_one_typed_edit_show_what_the_block_and_its_residual_do(visitor):
    cell = visitor.cell("", "first-block")
    residuals = cell.output.locator('[data-edge="residual"]')
    assert "river bank → water + place\n" in cell.run()
    expect(residuals).to_have_count(2)
    residuals.first.press("Enter")
    tensor = cell.output.locator(".diagram-inspector [role=img]")
    expect(tensor).to_contain_text("river")

    cell.editor.locator(".cm-line").nth(2).click()
    keys = ["Home", *["ArrowRight"] * len("x = "), *["Delete"] * len("x + heard"), *"heard"]
    for key in keys:
        cell.page.keyboard.press(key, delay=60)
    cell.page.wait_for_timeout(400)  # a pause, in which completions may open
    printed = cell.until_ended(lambda: cell.page.keyboard.press("Shift+Enter"))
    assert cell.code.splitlines()[2].startswith("    x = heard  #")
    assert "river bank → water\n" in printed
    expect(residuals).to_have_count(1)
