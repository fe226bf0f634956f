from site_tests.browser.conftest import browser, playwright, visit  # noqa: F401
