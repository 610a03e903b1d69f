"""Where `serve` listens and what it answers to. The machine's tables are stood in for, and no server starts."""

import socket
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from streamlit.testing.v1.util import patch_config_options

from metrics_ui import hosting
from metrics_ui.cli import main
from metrics_ui.web.shell.undocumented.server import is_host_allowed

ROOM, BOX, VPN = "192.0.2.7", "198.51.100.1", "203.0.113.5"
LINUX = """Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
wlan0 00000000 010200C0 0003 0 0 600 00000000 0 0 0
eth1 006433C6 00000000 0001 0 0 0 00FFFFFF 0 0 0"""
MACOS = """Destination Gateway Flags Netif Expire
default link#18 UCSg utun3
default 192.0.2.1 UGScIg en0
198.51.100 link#7 UC en5"""
WINDOWS = f"""Network Destination Netmask Gateway Interface Metric
    0.0.0.0 0.0.0.0 192.0.2.1 {ROOM} 35
    198.51.100.0 255.255.255.0 On-link {BOX} 281"""


@pytest.fixture
def serve(monkeypatch):
    def run(*words, names=("eth1", "tun0", "wlan0"), routes=LINUX):
        interfaces, flags = {"lo": "127.0.0.1", **dict(zip(names, (BOX, VPN, ROOM), strict=False))}, []
        entries = {name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in interfaces.items()}
        monkeypatch.setenv(hosting.ROOM_HOST, "")
        monkeypatch.setattr("psutil.net_if_stats", lambda: dict.fromkeys(interfaces, SimpleNamespace(isup=True)))
        monkeypatch.setattr("psutil.net_if_addrs", lambda: entries)
        monkeypatch.setattr("socket.gethostname", lambda: "Lectern")
        monkeypatch.setattr("metrics_ui.cli.addresses._routing_table", lambda: routes)
        monkeypatch.setattr("streamlit.web.cli.main", lambda given, **_: flags.extend(given))
        return CliRunner().invoke(main, words, catch_exceptions=False).output, flags

    return run


def test_only_share_opens_the_app(serve):
    assert {"--server.address=127.0.0.1", "--browser.serverAddress=127.0.0.1"} <= set(serve()[1])
    assert "--server.address=0.0.0.0" in serve("serve", "--share")[1]
    assert "on no network" in serve("serve", "--share", names=())[0]


@pytest.mark.parametrize(
    ("names", "routes"),
    [
        (("eth1", "tun0", "wlan0"), LINUX),
        (("en5", "utun3", "en0"), MACOS),
        (("이더넷 2", "Cisco AnyConnect", "Wi-Fi"), WINDOWS),
        (("vboxnet0", "wg0", "wlan0"), ""),
    ],
    ids=["Linux", "macOS under a VPN", "Windows", "no route"],
)
def test_share_prefers_the_default_route_and_prints_the_others(serve, names, routes):
    output, flags = serve("serve", "--share", names=names, routes=routes)
    assert f"--browser.serverAddress={ROOM}" in flags
    assert f"--host {BOX}  ({names[0]})" in output and f"--host {VPN}" in output


@pytest.mark.parametrize(
    ("words", "answered", "refused"),
    [
        ("", "localhost:8501 127.0.0.1 [::1]:8501", "other.example 127.0.0.1.other.example"),
        ("serve --share", f"{ROOM}:8501 {BOX} lectern lectern.local localhost", "other.example"),
        ("serve --share --allow-host pc.example", f"pc.example {ROOM}", "other.example"),
        ("serve --base-path lab --allow-host https://lab.example:8443/lab/", "lab.example", "other.example"),
        ("serve --base-path lab", "your.host", ""),
        ("serve --host 0.0.0.0", "your.host", ""),
    ],
)
def test_the_names_that_are_answered(serve, words, answered, refused):
    patterns = [flag.partition("=")[2] for flag in serve(*words.split())[1] if "allowedHosts" in flag]
    with patch_config_options({"server.allowedHosts": patterns}):
        assert [host for host in f"{answered} {refused}".split() if is_host_allowed(host)] == answered.split()
