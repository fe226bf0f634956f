"""Where the course can be opened. It is all read from this computer, so no packet is sent."""

import ipaddress
import re
import socket

import psutil

EVERY_NETWORK = "0.0.0.0"
# These lead only to this computer's own containers and virtual machines.
VIRTUAL = re.compile(
    r"docker|podman|cni|lx[cd]br|br-[0-9a-f]{12}|virbr|vboxnet|vmnet"
    r"|VirtualBox|VMware|vEthernet \((WSL|Default Switch)"
)
ADVICE = (
    "Try them in order on a learner's device, and give the class the first that opens.\n"
    "Use it yourself when you make an assignment's link. Each browser saves work under the\n"
    "address, so a class that has already begun must keep the one that it has."
)


def announcement(host: str, port: int) -> str:
    """What to print for a socket that is bound to `host` and `port`."""
    if host != EVERY_NETWORK:
        return f"Add & Norm is at http://{host}:{port}/ (Ctrl+C stops it)"
    here = f"Add & Norm is at http://127.0.0.1:{port}/ on this computer (Ctrl+C stops it)"
    numbers = _network_addresses()
    if not numbers:
        return (
            f"{here}\nThis computer is on no network, so no learner can reach it. "
            "Connect it, and run the command again."
        )
    notes = {f"http://{each}:{port}/": note for each, note in (_own_name() | numbers).items()}
    width = max(map(len, notes))
    rows = [f"  {address:{width}}  {note}" for address, note in notes.items()]
    return "\n".join([here, "For learners, the most stable first:", *rows, ADVICE])


def _own_name() -> dict[str, str]:
    """Windows, macOS and most Linux desktops answer to NAME.local, by multicast DNS."""
    name = socket.gethostname().lower().removesuffix(".localdomain")
    if name == "localhost":
        return {}
    note = "this computer's name: it stays the same, but some networks cannot find it"
    return {name if "." in name else f"{name}.local": note}


def _network_addresses() -> dict[str, str]:
    """Each with a note. One that a network has given comes before a VPN's or a self-assigned one."""
    interfaces, found = psutil.net_if_stats(), []
    for interface, addresses in psutil.net_if_addrs().items():
        state = interfaces.get(interface)
        if not state or not state.isup or VIRTUAL.match(interface):
            continue
        for each in addresses:
            if each.family != socket.AF_INET or ipaddress.ip_address(each.address).is_loopback:
                continue
            if ipaddress.ip_address(each.address).is_link_local:
                rank, note = 2, "self-assigned, and likely to change"
            elif "pointopoint" in state.flags:
                rank, note = 1, "only for learners on the same VPN"
            else:
                rank, note = 0, "the network may give this computer another number later"
            found.append((rank, each.address, f"on {interface}: {note}"))
    return {address: note for _, address, note in sorted(found, key=lambda row: row[0])}
