"""Pages opened in headless Chromium."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright


@contextmanager
def headless_chromium():
    if not (chromium := shutil.which("chromium")):
        assert not os.environ.get("RIG_CI"), "CI installs chromium"
        pytest.skip("needs chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()


@contextmanager
def opened(path):
    """Fails if the page raises an error, opens a dialog or reaches for a network."""
    troubles = []
    with headless_chromium() as browser:
        page = browser.new_page(viewport={"width": 1140, "height": 900}, offline=True)
        for event in ("pageerror", "dialog"):
            page.on(event, lambda trouble: troubles.append(trouble))
        page.on("request", lambda r: r.url.startswith(("file:", "data:")) or troubles.append(r.url))
        page.goto(path.absolute().as_uri())
        yield page
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert not troubles
