"""Real Firefox and WebKit, which Playwright can drive only in builds of its own."""

import os
import socket
import subprocess
from contextlib import contextmanager

from selenium import webdriver

from scripts.tools import FIREFOX, GECKODRIVER, WEBKIT, XVFB

WIDTH, HEIGHT = 1024, 768


def environment_in(folder, **variables):
    """Leave nothing in the developer's home, and use none of their proxies or desktop."""
    return {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", **variables}


@contextmanager
def firefox(require, folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = str(require(FIREFOX))
    for argument in ("--headless", f"--width={WIDTH}", f"--height={HEIGHT}"):
        options.add_argument(argument)
    service = webdriver.FirefoxService(
        str(require(GECKODRIVER)),
        env=environment_in(folder),
        log_output=str(folder / "driver.log"),
    )
    # Every address but this machine's goes to a proxy that refuses: a port held, and never opened.
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        for name, value in firefox_preferences(dead_end.getsockname()[1]).items():
            options.set_preference(name, value)
        with webdriver.Firefox(options, service) as driver:
            yield driver


def firefox_preferences(proxy_port):
    return {
        "intl.accept_languages": "fr",
        "network.proxy.type": 1,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": proxy_port,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": proxy_port,
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
        "network.dns.disabled": True,
        "network.trr.mode": 5,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        # Fewer processes start sooner.
        "fission.autostart": False,
        "dom.ipc.processPrelaunch.enabled": False,
    }


@contextmanager
def webkit(require, folder):
    driver_path = require(WEBKIT)
    with virtual_screen(require(XVFB)) as display:
        environment = environment_in(
            folder,
            DISPLAY=display,
            WEBKIT_DISABLE_COMPOSITING_MODE="1",
            WEBKIT_SKIA_ENABLE_CPU_RENDERING="1",
        )
        service = webdriver.WebKitGTKService(
            str(driver_path), env=environment, log_output=str(folder / "driver.log")
        )
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


@contextmanager
def virtual_screen(xvfb):
    # It picks a free display, and writes its number once it is ready.
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()
