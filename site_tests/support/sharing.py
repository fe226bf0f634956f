"""Make shared links without the page's code, and code for them that tries what it must not."""

import base64
import json
import zlib

from addnorm.paths import ROOT

PROBES = (ROOT / "site_tests/in_page/sandbox_probes.py").read_text("utf-8")
WAYS_OUT = ("indexedDB", "caches", "fetch", "request", "import")
ALL_REFUSED = [f"{way} refused" for way in WAYS_OUT]
ALL_REACHED = [f"{way} reached" for way in WAYS_OUT]
# In the page: a database, a cache and a channel for the probes to find, and what they left there.
LAY_BAIT = """async () => {
  window.heard = [];
  window.channel = new BroadcastChannel("bait");
  channel.onmessage = ({ data }) => heard.push(data);
  await caches.delete("bait");
  await caches.open("bait");
  (await new Promise((done) => (indexedDB.open("bait").onsuccess = done))).target.result.close();
}"""
TRACES = """async () =>
  [...heard, ...(await (await caches.open("bait")).keys()).map(() => "cache")]"""


def packed(content):
    data = base64.urlsafe_b64encode(zlib.compress(json.dumps(content).encode()))
    return f"#v1.{data.decode().rstrip('=')}.end"


def link_to(cells, name="From a friend"):
    """From the site's root."""
    return "shared/" + packed({"name": name, "cells": cells})
