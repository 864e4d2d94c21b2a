"""Fixtures: fake servers that are shut down afterwards, and must have logged no error."""

from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from harness import Server


@pytest.fixture
def make_server(tmp_path: Path) -> Iterator[Callable[..., Server]]:
    servers: list[Server] = []

    def make(game: str = "tf", tick_interval: float = 0.1, seed: int = 1) -> Server:
        servers.append(Server(tmp_path / str(len(servers)) / game, tick_interval, seed))
        return servers[-1]

    yield make
    for server in servers:
        server.host.shut_down()
    errors = [error for server in servers for error in server.take_errors()]
    assert not errors, "\n".join(errors[:5])


@pytest.fixture
def server(make_server: Callable[..., Server]) -> Server:
    return make_server()
