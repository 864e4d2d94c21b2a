"""What the plugin says about a faulty installation, and that the steps it gives work."""

import tomllib

import pytest
from fake_game.maps import switchback
from harness import EXTENSION, ROOT
from scenes import hold_bomb, is_masked


def status(server):
    return "\n".join(server.commands.run("sm_navwise_status"))


def load_with_extension_version(server, version):
    server.install_extension()
    server.write_settings()
    server.host.load_extension(EXTENSION)
    provider, _ = server.host.natives["Navwise_Version"]
    server.host.natives["Navwise_Version"] = (
        provider,
        lambda plugin, cells: plugin.ref(cells[0]).set_text(version, cells[1]),
    )
    server.load_navwise()
    server.load_map(switchback())
    hold_bomb(server)


@pytest.mark.parametrize(("version", "runs"), [("0.0.9", False), ("0.100.0", True)])
def test_it_says_when_its_version_and_the_extensions_differ(server, version, runs):
    own = tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["package"]["version"]
    load_with_extension_version(server, version)
    (error,) = server.take_errors()
    assert f"plugin is version {own}" in error and f"extension is {version}" in error
    assert error in status(server)
    assert is_masked(server) == runs
