"""A server on which the example plugin drives a bot with a model."""

from fake_game.maps import UPPER, spot, switchback
from fake_game.robots import Player
from harness import Server

SCHEMA_1 = '"navwise" { "version" "1" "defaults" { "observation_schema" "1" } }'
SCHEMA_2 = '"navwise" { "version" "1" "defaults" { "observation_schema" "2" } }'


def start_driving(server: Server, model: bytes, settings: str | None = None) -> tuple[Player, str]:
    """Hands the model a bot on the upper road. Gives the bot, and the command's reply."""
    server.start(switchback(), settings)
    server.put_file("addons/sourcemod/configs/navwise_model.txt", model)
    server.load_plugin("plugin_glue/examples/drive_by_model.sp")
    pupil = server.spawn_robot(Player, spot(14, UPPER))
    return pupil, server.commands.run(f"sm_drive {pupil.client.index}")[0]
