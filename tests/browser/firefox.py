"""A learner at the system's own Firefox. Playwright drives only its own build, so this goes through Marionette."""

import json
import shutil
import socket
import subprocess
from contextlib import contextmanager

from marionette_driver import Wait, errors
from marionette_driver.marionette import Marionette

from tests.browser.server import free_port
from tests.support import missing

# Components live in shadow trees, which a selector does not enter.
SHOWN = """
    const [selector, text] = arguments, roots = [document];
    for (const root of roots)
        for (const part of root.querySelectorAll("*")) part.shadowRoot && roots.push(part.shadowRoot);
    return roots.flatMap((root) => [...root.querySelectorAll(selector)])
        .find((part) => (part.checkVisibility() || part.type === "file") && part.textContent.includes(text));
"""


def only_loopback(dead_end):
    """Firefox looks up no name, and whatever is not for loopback goes to a port of ours that accepts nothing."""
    proxies = {f"network.proxy.{kind}": "127.0.0.1" for kind in ("http", "ssl")}
    return {
        **proxies,
        **{f"{proxy}_port": dead_end for proxy in proxies},
        "network.proxy.type": 1,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.dns.disabled": True,
        "network.trr.mode": 5,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "media.peerconnection.enabled": False,
    }


class Firefox(Marionette):
    def until(self, condition, message=""):
        passing = (errors.StaleElementException, errors.ElementClickInterceptedException)
        return Wait(self, timeout=90, ignored_exceptions=passing).until(lambda _: condition(), message=message)

    def shown(self, selector, text=""):
        """Waits for a visible element that holds the text."""
        return self.until(lambda: self.execute_script(SHOWN, [selector, text]), f"{selector} with {text!r}")

    def press(self, selector, text=""):
        self.until(lambda: self.shown(selector, text).click() or True)

    def settle(self):
        self.shown("[data-test-script-state=notRunning] .st-key-onward a")


@contextmanager
def firefox(folder, **more_settings):
    """Its downloads go to the folder."""
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        missing("no Firefox on PATH")
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        settings = only_loopback(dead_end.getsockname()[1]) | more_settings
        settings |= {"browser.download.folderList": 2, "browser.download.dir": str(folder)}
        settings |= {"browser.download.alwaysOpenPanel": False, "marionette.port": (port := free_port())}
        (profile := folder / "profile").mkdir()
        lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items())
        (profile / "user.js").write_text("".join(lines), encoding="utf-8")
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            try:
                browser = Firefox(port=port)
                browser.raise_for_port(timeout=90)
                browser.start_session({"acceptInsecureCerts": True})
                browser.set_window_rect(width=1366, height=854)  # 768 of them are the page's.
                yield browser
                browser.delete_session()
            finally:
                process.kill()
