"""The larger checkpoint, from `addnorm add-model` to a reply in the chat box."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from addnorm.build.models import download
from addnorm.hosting import copy_site
from addnorm.paths import ROOT, SITE
from lessons_py.models import all_models
from site_tests.support.chatting import Chat
from site_tests.support.chromium import launch_for_tests
from site_tests.support.hub import hub_with
from site_tests.support.server import Host
from site_tests.support.visitors import Visitor

pytestmark = [pytest.mark.slow, pytest.mark.sweep]

NAME = "smol_360m"


def test_a_learner_chats_with_it_and_switches_back(playwright, tmp_path, monkeypatch):
    model, site = all_models()[NAME], tmp_path / "public"
    monkeypatch.setenv("ADDNORM_HOME", str(tmp_path / "home"))
    copy_site(SITE, site, None)
    with hub_with(model, download(model)) as variables, monkeypatch.context() as patch:
        for name, value in variables.items():
            patch.setenv(name, value)
        main = "import sys, addnorm.cli; sys.exit(addnorm.cli.main())"
        subprocess.run([sys.executable, "-c", main, "add-model", NAME, site], check=True, cwd=ROOT)

    with launch_for_tests(playwright) as browser:
        learner = Visitor(browser, Host(site))
        chat = Chat(learner.open("lessons/chat-model/")).set({"Temperature": 0, "Length": 24})
        chat.model.select_option(NAME)
        assert "Paris" in chat.ask("What is the capital of France?")
        expect(chat.author).to_have_text(model.title)
        assert not [path for path in learner.host.requests if "/model/smol-" in path]
        assert "Tokyo" in chat.ask("And of Japan?")
        assert chat.number("read") < 20  # so its worker was kept

        for name, country, capital in [("smol", "Italy", "Rome"), (NAME, "Spain", "Madrid")]:
            chat.model.select_option(name)
            assert capital in chat.ask(f"And of {country}?")
            assert chat.number("read") >= chat.number("prompt-length")
            expect(chat.author).to_have_text(all_models()[name].title)

        chat.choose_adapter(ROOT / "site_tests/fixtures/lora-adapter-v1.safetensors")
        chat.send("Hello!")
        expect(chat.output).to_contain_text(f"does not fit {model.title}")
        learner.leave()
