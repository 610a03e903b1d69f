"""This machine's addresses, read from its own tables. Nothing is sent anywhere."""

import ipaddress
import socket
import subprocess
import sys
from pathlib import Path

import psutil

TUNNELS = ("tun", "utun", "tap", "wg", "ppp", "ipsec", "tailscale", "cscotun", "openvpn", "wireguard")
VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vboxnet", "virtualbox", "vmnet", "vmware")


def room_addresses() -> dict[str, str]:
    """Each with the name of its interface. The first is the one that the room most likely reaches."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = {
        entry.address: name
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        if not ((address := ipaddress.ip_address(entry.address)).is_loopback or address.is_link_local)
    }
    routes = _default_routes()

    def rank(address: str) -> tuple[bool, int, bool]:
        name = found[address]
        route = next((at for at, words in enumerate(routes) if name in words or address in words), len(routes))
        # A VPN may hold the default route, but the room is not at its other end.
        return name.lower().startswith(TUNNELS), route, name.lower().startswith(VIRTUAL)

    return {address: found[address] for address in sorted(found, key=rank)}


def _default_routes() -> list[list[str]]:
    """The words of each. Linux and macOS name its interface among them, and Windows gives that interface's address."""
    rows = [line.split() for line in _routing_table().splitlines()]
    return [row for row in rows if row[1:2] == ["00000000"] or row[:1] == ["default"] or row[:2] == ["0.0.0.0"] * 2]


def _routing_table() -> str:
    try:
        if sys.platform == "linux":
            return Path("/proc/net/route").read_text(encoding="ascii", errors="replace")
        return subprocess.check_output(["netstat", "-rn"], encoding="ascii", errors="replace", timeout=5)
    except (OSError, subprocess.SubprocessError):
        return ""
