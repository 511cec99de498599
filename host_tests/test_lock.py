"""constraints.txt, the exact versions that `make` installs."""

from pathlib import Path

import pytest
import tomlkit
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
LINES = (ROOT / "constraints.txt").read_text().splitlines()
PINS = [Requirement(line) for line in LINES if not line.startswith("#")]
PROJECT = tomlkit.parse((ROOT / "pyproject.toml").read_text())["project"].unwrap()
LOCKED = PROJECT["optional-dependencies"] | {"": PROJECT["dependencies"], "speech": []}
NEEDS = [Requirement(n) for each in LOCKED.values() for n in each if "mother-dog" not in n]


def test_it_holds_only_public_versions_and_no_address():
    assert [line for line in LINES if "/" in line or "+" in line] == []


@pytest.mark.parametrize("system", ["linux", "darwin", "win32"])
@pytest.mark.parametrize("python", [f"3.{minor}" for minor in range(10, 16)])
def test_each_library_has_one_version_that_the_project_allows(python, system):
    computer = {"python_full_version": f"{python}.9", "sys_platform": system}
    pins = [pin for pin in PINS if not pin.marker or pin.marker.evaluate(computer)]
    for need in NEEDS:
        name = canonicalize_name(need.name)
        versions = [each.version for pin in pins if pin.name == name for each in pin.specifier]
        assert len(versions) == 1 and versions[0] in need.specifier, f"{need}: run `make lock`"


def test_each_library_has_an_upper_bound():
    operators = {need.name: {each.operator for each in need.specifier} for need in NEEDS}
    assert [name for name in operators if not operators[name] & {"<", "=="}] == []
