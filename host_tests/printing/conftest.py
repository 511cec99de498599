import pytest

from motherdog_tools.cli import main


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """Holds all that `mother-dog print` writes to the current folder."""
    folder = tmp_path_factory.mktemp("print")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        assert main(["print"]) == 0
    return folder
