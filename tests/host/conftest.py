"""Fixtures: the extension files to test, each loaded in a host.

By default these are the two quick builds for this machine. scripts/test-packages sets
NAVWISE_TEST_PACKAGES, and the same tests then run on the eight files from the archives in dist/.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).resolve().parents[1] / "server"))

from builds import BUILDS, extension_file
from sourcemod_host import Extension, Host


@pytest.fixture(scope="session", params=BUILDS, ids=lambda build: f"{build[0]}-api{build[1]}")
def extension(request: pytest.FixtureRequest) -> Extension:
    platform, api = request.param
    return Extension(platform, api, extension_file(platform, api))


@pytest.fixture
def host(extension: Extension, tmp_path: Path) -> Iterator[Host]:
    """The extension, loaded on a map that has no mesh yet."""
    running = Host(extension, tmp_path)
    running.send("load")
    running.send("mapstart")
    yield running
    running.finish()


first_transcripts: dict[str, list[str]] = {}


@pytest.fixture
def sm(host: Host, request: pytest.FixtureRequest) -> Iterator[Host]:
    """A host whose every answer must be, bit for bit, what the first file gave in the same test."""
    yield host
    assert host.transcript == first_transcripts.setdefault(
        request.node.originalname, host.transcript
    )
