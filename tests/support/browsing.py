"""Fixtures that drive the Chromium on PATH. Without one they skip, except under `.ci/run`."""

import os
import shutil

import pytest

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 750}
SMALL_PHONE, SIDEWAYS = {"width": 360, "height": 640}, {"width": 667, "height": 375}
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    """A Playwright browser. Playwright's event loop must not outlive a module: Dask has its own."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        give_up = pytest.fail if os.environ.get("TALUS_NEEDS_BROWSER") else pytest.skip
        give_up("there is no chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser):
    """Opens a file offline. The test fails if the page errs, alerts or asks for another file."""
    context, faults = browser.new_context(offline=True), []

    def open_page(path, size=DESKTOP):
        page, address = context.new_page(), path.resolve().as_uri()
        own = (address, "data:", "blob:", "about:")
        page.set_viewport_size(size)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda note: note.type == "error" and faults.append(note.text))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
        page.goto(address)
        return page

    yield open_page
    context.close()
    assert faults == []
