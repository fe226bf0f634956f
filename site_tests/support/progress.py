"""A learner's records, as {kind: {id: record}}, in a progress file and in a browser's storage."""

import json
from collections import defaultdict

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


def import_file(visitor, content):
    page = visitor.open("your-work/")
    file = {"name": "progress.json", "mimeType": "application/json", "buffer": content}
    page.get_by_label("Import progress").set_input_files(file)
    return page.locator(".task [role=status]").first


def store(visitor, records):
    entries = {
        f"{PREFIX}{kind}:{name}": json.dumps({"v": 1, **record})
        for kind, by_id in records.items()
        for name, record in by_id.items()
    }
    visitor.put_in_storage(entries)


def stored(page):
    records = defaultdict(dict)
    for key, text in page.evaluate("({...localStorage})").items():
        if key.startswith(PREFIX):
            kind, name = key.removeprefix(PREFIX).split(":")
            records[kind][name] = {k: v for k, v in json.loads(text).items() if k != "v"}
    return records
