"""What every page must be for everyone: no wider than a phone, and free of serious axe-core
findings at both widths. No text in its diagrams covers another."""

from addnorm.paths import ROOT

AXE = (ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8")
RUN_AXE = """async ([scheme, options]) => {
  document.body.dataset.mdColorScheme = scheme;
  const { violations } = await axe.run({ exclude: [[".katex-html"]] }, { resultTypes: ["violations"], ...options });
  return violations.filter((v) => ["serious", "critical"].includes(v.impact))
    .flatMap((v) => v.nodes.slice(0, 3).map((node) => `${scheme}, ${v.id}: ${node.html.slice(0, 140)} ${node.failureSummary}`));
}"""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
STILL = "*, ::before, ::after { transition: none !important }"

# Pairs of texts that overlap, and texts that leave their picture.
COLLISIONS = """() => [...document.querySelectorAll("[data-diagram] svg")].flatMap((svg) => {
  const frame = svg.getBoundingClientRect();
  const texts = [...svg.querySelectorAll("text")].filter((t) => t.textContent.trim())
    .map((t) => [t.textContent, t.getBoundingClientRect()]);
  return texts.flatMap(([text, a], i) => [
    ...(a.left < frame.left - 2 || a.right > frame.right + 2 ? [`${text} is cut off`] : []),
    ...texts.slice(0, i)
      .filter(([, b]) => a.left < b.right - 2 && b.left < a.right - 2 && a.top < b.bottom - 3 && b.top < a.bottom - 3)
      .map(([other]) => `${text} covers ${other}`),
  ]);
})"""


def collisions(page):
    return page.evaluate(COLLISIONS)


def audit(page):
    page.evaluate(AXE)
    page.add_style_tag(content=STILL)
    found = page.evaluate(RUN_AXE, ["slate", {"runOnly": COLOUR_RULES}])
    found += page.evaluate(RUN_AXE, ["default", {}])  # the themes differ in colour alone
    size = page.viewport_size
    page.set_viewport_size({"width": 375, "height": 740})
    other_rules = {"rules": {rule: {"enabled": False} for rule in COLOUR_RULES}}
    found += [f"at 375 px, {each}" for each in page.evaluate(RUN_AXE, ["default", other_rules])]
    if (width := page.evaluate("document.documentElement.scrollWidth")) > 375:
        found.append(f"the page is {width} wide on a phone")
    if page.locator("h1").first.bounding_box()["x"] < 8:
        found.append("the text touches the edge of a phone")
    page.set_viewport_size(size)
    return found
