"""The addresses that `addnorm serve` prints, on computers that are described here."""

import re
import socket
from types import SimpleNamespace

import psutil
import pytest

from addnorm.serving.addresses import announcement

LOOPBACK = {"lo": "127.0.0.1"}


@pytest.fixture
def printed(monkeypatch):
    def on(name, interfaces, down=()):
        def address(text):
            family = socket.AF_INET6 if ":" in text else socket.AF_INET
            return SimpleNamespace(family=family, address=text)

        def stats(each):
            flags = "up,pointopoint" if each.startswith("tun") else "up"
            return SimpleNamespace(isup=each not in down, flags=flags)

        found = {each: list(map(address, texts.split())) for each, texts in interfaces.items()}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: {each: stats(each) for each in found})
        monkeypatch.setattr(socket, "gethostname", lambda: name)
        return announcement("0.0.0.0", 8000)

    return on


def hosts_in(text):
    return re.findall(r"http://(\S+):8000/", text)


def test_learners_get_the_addresses_that_they_can_use_the_most_stable_first(printed):
    interfaces = LOOPBACK | {
        "eth1": "169.254.7.7",
        "tun0": "10.8.0.2",
        "docker0": "172.17.0.1",
        "vEthernet (WSL)": "172.20.0.1",
        "eth0": "192.0.2.9",
        "wlan0": "fe80::1 192.168.1.20",
    }
    text = printed("Teachers-Laptop", interfaces, down=["eth0"])
    own, *for_learners = hosts_in(text)
    assert own == "127.0.0.1"
    assert for_learners == ["teachers-laptop.local", "192.168.1.20", "10.8.0.2", "169.254.7.7"]
    assert "saves work under the" in text


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("mac.local", ["mac.local"]),
        ("pc.school.example", ["pc.school.example"]),
        ("localhost.localdomain", []),
    ],
)
def test_a_full_name_is_kept_and_localhost_is_no_name(printed, name, expected):
    assert hosts_in(printed(name, {"eth0": "192.0.2.9"}))[1:] == [*expected, "192.0.2.9"]


def test_a_computer_on_no_network_is_told_so(printed):
    text = printed("laptop", LOOPBACK)
    assert hosts_in(text) == ["127.0.0.1"]
    assert "on no network" in text


def test_this_computer_is_described_with_no_socket_and_no_lookup(monkeypatch):
    for name in ("socket", "getaddrinfo", "gethostbyname", "gethostbyaddr"):
        monkeypatch.delattr(socket, name)
    hosts = hosts_in(announcement("0.0.0.0", 8000))
    assert hosts[0] == "127.0.0.1" and "0.0.0.0" not in hosts
    assert hosts_in(announcement("192.0.2.9", 8000)) == ["192.0.2.9"]
