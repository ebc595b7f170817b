"""WebKit, Firefox and Chromium behind one WebDriver client, each as narrow as it will go.

The drivers are started here and reached with `Remote`, so Selenium never runs its manager, which
downloads drivers and sends statistics.
"""

import os
import shutil
import socket
from contextlib import contextmanager, suppress
from pathlib import Path

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig

from tests.support.machine import missing
from tests.support.server import PATIENCE, Process, wait_until

CHROMIUM_ARGUMENTS = [
    "--headless",
    "--no-sandbox",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# geckodriver itself switches off updates, telemetry and the like. Without names, nothing is left.
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "intl.accept_languages": "en-GB",
}
# But for Object.hasOwn, which chromedriver itself calls.
AS_ON_IOS_15 = """
delete AbortSignal.timeout; delete AbortSignal.any;
delete window.structuredClone; delete window.BroadcastChannel; delete Crypto.prototype.randomUUID;
delete HTMLFormElement.prototype.requestSubmit; delete SubmitEvent.prototype.submitter;
delete Element.prototype.ariaBusy; delete Element.prototype.ariaDisabled;
delete String.prototype.at;
for (const name of ["at", "findLast", "toSorted", "toReversed"]) delete Array.prototype[name];
"""
# A live page may replace an element between finding it and using it.
REDRAWN = (
    exceptions.NoSuchElementException,
    exceptions.StaleElementReferenceException,
    exceptions.ElementNotInteractableException,
)


def _program(name):
    return shutil.which(name) or missing(f"needs {name} on PATH")


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def _running(*command, env=None):
    process = Process(command, env={**os.environ, **(env or {})})
    try:
        yield process
    finally:
        process.popen.terminate()
        process.wait()


@contextmanager
def _session(driver_name, options, env=None):
    port = _free_port()
    url = f"http://127.0.0.1:{port}"
    direct = ClientConfig(url, proxy=Proxy({"proxyType": ProxyType.DIRECT}), timeout=2 * PATIENCE)
    with _running(_program(driver_name), f"--port={port}", env=env):
        wait_until(lambda: _is_listening(port), driver_name)
        with webdriver.Remote(url, options=options, client_config=direct) as driver:
            driver.set_window_size(390, 844)
            yield driver


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    found = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    options.binary_location = str(found or missing("needs Debian's webkit2gtk-driver"))
    options.add_argument("--automation")
    with _running(_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp") as screen:
        display = screen.wait_for(r"(?m)^(\d+)$")[1]
        # Painting through a software GPU takes several times as long.
        env = {"DISPLAY": f":{display}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "LANG": "C.UTF-8"}
        with _session("WebKitWebDriver", options, env) as driver:
            yield driver


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or _program("firefox-esr")
    options.add_argument("--headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    return _session("geckodriver", options)


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = _program("chromium")
    for argument in CHROMIUM_ARGUMENTS:
        options.add_argument(argument)
    return _session("chromedriver", options)


@contextmanager
def chromium_as_ios_15():
    with chromium() as driver:
        driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": AS_ON_IOS_15})
        yield driver


class Phone:
    """What a player does with a page. Each step waits until the page allows it."""

    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get(url)
        self.driver.execute_script("window.wasNotReloaded = true")

    @property
    def was_not_reloaded(self):
        """A form also works without its script, so this shows that the script did the work."""
        return self.driver.execute_script("return window.wasNotReloaded === true")

    def texts(self, selector):
        script = (
            "return [...document.querySelectorAll(arguments[0])].map((e) => e.innerText.trim())"
        )
        return self.driver.execute_script(script, selector)

    def sees(self, text, within="body"):
        wait_until(lambda: text in " ".join(self.texts(within)), repr(text))

    def type(self, selector, keys, index=0):
        self._use(selector, index, lambda element: element.send_keys(keys))

    def tap(self, selector, index=0):
        """In the middle of the element, and on whatever lies on top there, as a finger does."""

        def touch(element):
            self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
            webdriver.ActionChains(self.driver, duration=0).click(element).perform()

        self._use(selector, index, touch)

    def _use(self, selector, index, action):
        def done():
            with suppress(IndexError, *REDRAWN):
                action(self.driver.find_elements(By.CSS_SELECTOR, selector)[index])
                return True

        wait_until(done, selector)
