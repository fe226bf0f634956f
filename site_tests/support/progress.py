"""A learner's records, as {kind: {id: record}}, in a progress file and in a browser's storage."""

import json
from collections import defaultdict

from site_tests.support.uploads import upload

PREFIX = "addnorm:/a/b/:"


def progress(**records):
    return json.dumps({"format": "addnorm-progress", "v": 1, "records": records}).encode()


def progress_v2(**fields):
    empty = {"format": "addnorm-progress", "v": 2, "saved": 0, "records": {}}
    return json.dumps(empty | fields).encode()


def saved_by(button):
    """The name and the text of the file that this button saves."""
    with button.page.expect_download() as pending:
        button.press("Enter")
    return pending.value.suggested_filename, pending.value.path().read_text("utf-8")


def choose_file(page, label, name, content):
    """Choose a file on the Your work page, and return the line that says how it went."""
    field = page.get_by_label(label)
    field.set_input_files(upload(name, content))
    return page.locator(".task", has=field).get_by_role("status")


def import_file(visitor, content):
    return choose_file(visitor.open("your-work/"), "Import progress", "progress.json", content)


def restore(page, content):
    return choose_file(page, "Restore a backup", "backup.zip", content)


def backup_of(page):
    """The bytes of the zip that the Your work page saves."""
    with page.expect_download() as pending:
        page.get_by_role("button", name="Back up everything").press("Enter")
    return pending.value.path().read_bytes()


def entries_of(records):
    """As localStorage has them."""
    return {
        f"{PREFIX}{kind}:{name}": json.dumps({"v": 1, **record})
        for kind, by_id in records.items()
        for name, record in by_id.items()
    }


def store(visitor, records):
    visitor.put_in_storage(entries_of(records))


def stored(page):
    """The records of the browser's first learner."""
    records = defaultdict(dict)
    for key, text in page.evaluate("({...localStorage})").items():
        if key.startswith(PREFIX) and not key.startswith((f"{PREFIX}@", f"{PREFIX}open:")):
            kind, name = key.removeprefix(PREFIX).split(":")
            records[kind][name] = {k: v for k, v in json.loads(text).items() if k != "v"}
    return records
