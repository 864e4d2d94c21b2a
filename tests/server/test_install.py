"""What the plugin says about a faulty installation, and that the steps it gives work."""

import tomllib

import pytest
from fake_game.maps import switchback
from harness import EXTENSION, ROOT
from scenes import BYSTANDER, hold_bomb, is_masked, status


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


@pytest.mark.parametrize("version", ["0.0.9", "0.100.0"])
def test_it_says_when_its_version_and_the_extensions_differ(server, version):
    own = tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["package"]["version"]
    load_with_extension_version(server, version)
    (error,) = server.take_errors()
    assert f"plugin is version {own}" in error and f"extension is {version}" in error
    assert error in status(server)
    assert not is_masked(server)


def test_an_extension_is_not_unloaded_while_a_plugin_requires_it(server):
    """That is why neither the plugin nor the manual gives steps for an upgrade without a restart."""
    server.start(switchback())
    server.load_plugin(BYSTANDER)
    server.host.unload_extension(EXTENSION)
    hold_bomb(server)
    assert is_masked(server) and "code" in server.host.console[-1]
    for text in (ROOT / "plugin_glue/scripting/navwise/install.sp", ROOT / "docs/server.md"):
        assert "sm exts unload NUMBER" not in text.read_text(), text
