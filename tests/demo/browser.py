"""Drives the demo's page in Chromium, as a player would.

    with demo() as page:
        page.type("!misfortune 5")
        page.press("E")
        page.screenshot("board.png")

It knows simcord's page, and nothing of the bot's wording.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

PHONE = {"width": 390, "height": 844}
ACTION_SECONDS = 25
STATUS = "window.simcordPreview"
# Chromium would otherwise call its maker's servers.
QUIET = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@contextmanager
def demo(command=(sys.executable, "-c", "from misfortune_bot.cli import main; main()", "demo")):
    """Runs a command that starts the demo, and yields its page. Ctrl-C must then end it."""
    with subprocess.Popen(
        command,
        env=os.environ | {"BROWSER": "true"},  # a program that opens nothing
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell's & ignores it
    ) as process:
        try:
            said = next((line for line in process.stdout if line.startswith("The demo is at")), "")
            assert said, "The demo did not start."
            with visit(said.split()[-1]) as page:
                yield page
            os.killpg(process.pid, signal.SIGINT)
            assert process.wait(ACTION_SECONDS) == 0
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def visit(url):
    """Yields the page of a demo that is already running."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        tab = browser.new_page(viewport=PHONE, device_scale_factor=2)
        tab.set_default_timeout(ACTION_SECONDS * 1000)
        tab.goto(url)
        yield Page(tab)


class Page:
    """Each action returns when the bot has answered, and fails if the page refuses or locks."""

    def __init__(self, tab):
        self.tab = tab  # Playwright's own page, for anything else
        self.messages = tab.locator(".channel-message")
        self._composer = tab.locator("#channel-composer-input")
        self._wait(f"{STATUS}?.ready")

    @property
    def last(self):
        """This is the text of the newest message."""
        return self.messages.last.inner_text()

    def buttons(self):
        """Returns the labels that can be pressed on the newest message that has buttons."""
        newest = self.messages.filter(has=self.tab.locator("button.component-button")).last
        return newest.locator("button.component-button:enabled").all_inner_texts()

    def type(self, text):
        self._composer.fill(text)
        with self._acting("send_message"):
            self._composer.press("Enter")

    def press(self, label):
        """Presses the newest button with that label: a string, or a compiled pattern."""
        with self._acting("click"):
            self.messages.get_by_role("button", name=label, exact=True).last.click()

    def slash(self, command, **options):
        """Runs a slash command, such as `slash("bestword", grid=Path(...))`. A Path is uploaded."""
        self._composer.fill(f"/{command}")
        self.tab.locator("[data-entry-key]").filter(has_text=command).first.click()
        for name, value in options.items():
            pill = self.tab.locator(f".command-pill[data-option={name}]")
            if not pill.count():
                self.tab.locator(".command-ghost").click()
                self.tab.get_by_role("option", name=re.compile(f"^{name}\\b")).click()
            if isinstance(value, os.PathLike):
                pill.locator("input[type=file]").set_input_files(value)
            else:
                pill.locator("input").fill(str(value))
                pill.locator("input").press("Tab")
        with self._acting("run_command"):
            self.tab.locator("#send-message").click()

    def view_as(self, name):
        """Switches to "host" or "friend"."""
        picker = self.tab.locator("#viewer-picker")
        viewer = picker.locator("option", has_text=name).get_attribute("value")
        picker.select_option(viewer)
        self._wait(f"{STATUS}.ready && {STATUS}.viewerId == '{viewer}'")

    def pause(self, seconds):
        self.tab.wait_for_timeout(seconds * 1000)

    def screenshot(self, path):
        """Saves the end of the channel, at a phone's width."""
        self.tab.locator("#channel-timeline").evaluate("list => list.scrollTop = list.scrollHeight")
        self.tab.screenshot(path=path)

    @contextmanager
    def _acting(self, what):
        self._wait(f"{STATUS}.ready")
        before = self.tab.evaluate(f"{STATUS}.lastAction?.requestId ?? ''")
        yield
        answered = f"{STATUS}.ready && ({STATUS}.lastAction?.requestId ?? '') != '{before}'"
        self._wait(f"{STATUS}.transport.uncertainRequestId || {answered}")
        status = self.tab.evaluate(STATUS)
        assert not status["transport"]["uncertainRequestId"], f"The page locked at {what}."
        assert status["lastAction"]["settlement"] == "settled", (what, status["lastAction"])

    def _wait(self, condition):
        # As a function, since the page's policy forbids evaluating a bare expression.
        self.tab.wait_for_function(f"() => {condition}", polling=50)
