"""Use a chat box as a learner does, or its Python as the box does."""

import json

from playwright.sync_api import expect

from lessons_py.base import events
from site_tests.support.driving import PATIENCE, Cell


def talk(model, messages, identity, **settings):
    """As the chat box does. Return each slice's result, and the tokens."""
    request = {"max_tokens": 6, "temperature": 0, "top_k": None, "top_p": None, "seed": 0}
    results, tokens = [], []
    with events.listening(tokens.append):
        while not results or not results[-1]["end"]:
            state = {"messages": messages, "written": [token["id"] for token in tokens]}
            results.append(model.chat(request | settings | state, identity))
    json.dumps([results, tokens], allow_nan=False)
    return results, tokens


def text_of(tokens):
    return "".join(token["text"] for token in tokens)


class Chat:
    until_ended = Cell.until_ended
    button = Cell.button
    wait_for = Cell.wait_for
    state = Cell.state

    def __init__(self, page, chat_id="conversation"):
        self.page = page
        self.selector = f'[data-chat="{chat_id}"]'
        self.root = page.locator(self.selector)
        self.field = self.root.locator("[data-draft]")
        self.output = self.root.locator("[data-output]")
        self.notice = self.root.locator("[data-notice]")
        self.used = self.root.locator("[data-used]")
        self.turns = self.root.locator("[data-turn]")
        self.last = self.turns.last
        self.tokens = self.last.locator("[data-token]")
        self.author = self.last.locator("[data-author]")
        self.model = self.root.locator('[name="Model"]')
        self.adapter = self.root.locator('[name="Adapter"]')
        expect(self.button("Send")).to_be_enabled()

    def set(self, values):
        """Give the sliders and the system prompt these values, by label."""
        self.unfold("Sampling and the system prompt")
        for label, value in values.items():
            self.root.locator(f'[name="{label}"]').fill(str(value))
        return self

    def choose_adapter(self, file):
        """Open it from the device: a path, or what Playwright takes in the place of one."""
        self.unfold("Use an adapter").locator("[type=file]").set_input_files(file)
        expect(self.adapter).to_have_value(file["name"] if isinstance(file, dict) else file.name)

    def unfold(self, summary):
        part = self.root.locator("details", has_text=summary)
        if part.get_attribute("open") is None:
            part.locator("summary").click()
        return part

    @property
    def reply(self):
        return self.last.locator("[data-reply]").text_content()

    def number(self, name):
        """A data- attribute of the last turn."""
        return int(self.last.get_attribute(f"data-{name}"))

    def send(self, message):
        self.field.fill(message)
        self.until_ended(lambda: self.field.press("Enter"))

    def ask(self, message):
        self.send(message)
        assert self.state == "done", self.output.inner_text()
        return self.reply

    def start(self, message):
        """Send it, and return once the first token of the reply is there."""
        turns = self.turns.count()
        self.field.fill(message)
        self.button("Send").click()
        first = self.turns.nth(turns).locator("[data-token]").first
        expect(first).to_be_attached(timeout=PATIENCE)

    def press(self, name):
        return self.until_ended(self.button(name).click)
