"""rig with `--web` and no terminal, and its page as a person uses it."""

import re
import subprocess

from playwright.sync_api import expect

from tests.support.benches import RIG, wait_until

PHONE, DESKTOP = (390, 844), (1280, 800)
PATIENCE_MS = 30_000


class Served:
    """A rig command whose only console is its page."""

    def __init__(self, folder, *arguments, program=RIG):
        self._log, self._out = folder / "rig.log", folder / "rig.out"
        with self._log.open("w") as log, self._out.open("w") as out:
            self.process = subprocess.Popen(
                [*program, *map(str, arguments)],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=log,
            )

    @property
    def url(self):
        wait_until(lambda: re.search(r"http://\S+/\n", self.log), what=lambda: self.log)
        return re.search(r"http://\S+", self.log)[0]

    @property
    def log(self):
        return self._log.read_text()

    def wait(self):
        """What it printed on standard output, once it has ended well."""
        assert self.process.wait(60) == 0, self.log
        return self._out.read_text()

    def close(self):
        self.process.kill()
        self.process.wait()


class BenchPage:
    """One tab. Closing it fails if it raised an error, opened a dialog or reached elsewhere."""

    def __init__(self, browser, url, size, **context):
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.page = page = browser.new_page(viewport=viewport, has_touch=size == PHONE, **context)
        page.set_default_timeout(PATIENCE_MS)
        self._troubles = []
        for event in ("pageerror", "dialog"):
            page.on(event, lambda trouble: self._troubles.append(trouble))
        page.on("request", lambda each: each.url.startswith(url) or self._troubles.append(each.url))
        self._url = url

    def open(self):
        self.page.goto(self._url)
        return self

    def sees(self, text, within="#prompt"):
        expect(self.page.locator(within)).to_contain_text(text, timeout=PATIENCE_MS)

    def click(self, name, after=None):
        """Click a button, once the prompt says `after`. Stop must be in sight all along."""
        if after:
            self.sees(after)
        expect(self.page.locator("#stop")).to_be_in_viewport(ratio=1)
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        self.page.get_by_role("button", name=re.compile(f"^{name}", re.IGNORECASE)).click()

    def colour(self):
        """The middle pixel of the first camera."""
        return self.page.locator("canvas").first.evaluate(
            "c => [...c.getContext('2d').getImageData(c.width / 2, c.height / 2, 1, 1).data]"
        )[:3]

    def close(self):
        self.page.context.close()
        assert not self._troubles
