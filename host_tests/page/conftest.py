"""The page in real browsers.

Chromium runs every test, and Firefox those marked `essential`. MOTHER_DOG_BROWSERS names the
browsers that run every test instead, such as "firefox webkit".
"""

import json
import os
import uuid
from pathlib import Path

import pytest

from motherdog_tools.cli import main
from page.browsers import BROWSERS
from page.parent import WATCH_DOWNLOADS, Parent
from page.visitor import Visitor

PHONE = (390, 700)
STAND_INS = Path(__file__).with_name("stand_ins.js").read_text(encoding="utf-8")


def pytest_configure(config):
    config.addinivalue_line("markers", "essential: a page test that Firefox runs too")
    config.addinivalue_line("markers", "only_in(*browsers): the others' drivers cannot run it")


def pytest_generate_tests(metafunc):
    if "browser" not in metafunc.fixturenames:
        return
    marked = metafunc.definition.get_closest_marker
    usual = "chromium firefox" if marked("essential") else "chromium"
    names = (os.environ.get("MOTHER_DOG_BROWSERS") or usual).split()
    if only := marked("only_in"):
        names = [name for name in names if name in only.args]
    metafunc.parametrize("browser", names, indirect=True)


@pytest.fixture(scope="session")
def launch():
    started = {}
    yield lambda name: started.get(name) or started.setdefault(name, BROWSERS[name]())
    for browser in started.values():
        browser.quit()


@pytest.fixture
def browser(request, launch):
    return launch(request.param)


@pytest.fixture(scope="session")
def write_page(tmp_path_factory):
    written = {}

    def write(*options):
        if options not in written:
            page = tmp_path_factory.mktemp("page") / "mother dog.html"
            assert main(["page", "--out", str(page), *map(str, options)]) == 0
            written[options] = page
        return written[options]

    return write


@pytest.fixture
def instrument():
    """Puts the stand-ins at the top of a page, and then any script of the test's own."""
    visit_id = str(uuid.uuid4())

    def instrumented(html, stored=None, script="", real_time=False):
        visit = {"id": visit_id + str(stored), "stored": stored, "realTime": real_time}
        data = json.dumps(visit).replace("<", "\\u003c")
        prelude = f"<script>{{ const VISIT = {data};\n{STAND_INS}\n{script} }}</script>"
        return html.replace("<title>", prelude + "<title>", 1)

    return instrumented


@pytest.fixture
def go_to(browser):
    """Opens an address in a new tab. Any error, refused request or word on the console fails."""
    visitors = []

    def open_tab(address, size=PHONE, motion="reduce"):
        if visitors:
            visitors[-1].close()
        visitors.append(Visitor(browser, address, size, motion))
        return visitors[-1]

    yield open_tab
    if visitors:
        visitors[-1].close()
    assert [complaint for visitor in visitors for complaint in visitor.complaints] == []


@pytest.fixture
def visit(go_to, write_page, instrument, tmp_path):
    """Opens the page that `mother-dog page` writes with these options, from a file."""

    def open_page(*options, size=PHONE, motion="reduce", fragment="", **conditions):
        html = write_page(*options).read_text(encoding="utf-8")
        copy = tmp_path / "mother dog.html"
        copy.write_text(instrument(html, **conditions), encoding="utf-8")
        return go_to(copy.as_uri() + fragment, size, motion)

    return open_page


@pytest.fixture
def open_setup(visit):
    """Opens the set-up screen. `record` is what it finds stored."""

    def opened(*options, record=None, script="", **conditions):
        if record is not None:
            stored = json.dumps(record).replace("<", "\\u003c")
            script += f"localStorage['mother-dog-setup'] ??= {stored};"
        script += WATCH_DOWNLOADS
        return Parent(visit("--seed", 1, *options, fragment="#setup", script=script, **conditions))

    return opened
