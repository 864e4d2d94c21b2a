"""Set-ups and checks that several scenarios share. Places are on the switchback."""

from fake_game.engineers import Engineer, HumanEngineer
from fake_game.finder import CVAR_DEFAULTS
from fake_game.game import Game
from fake_game.maps import BLUE, Cell, spot
from fake_game.robots import Carrier
from fake_sourcemod.entities import Client

BYSTANDER = "tests/server/plugins/bystander.sp"

#: With the bomb here the band holds only upper3, 1520 away.
#: Nothing lies behind the band, and upper8 is in it but too close.
NEAR_SPAWN: Cell = (9, 0)


def hold_bomb(game: Game, cell: Cell = NEAR_SPAWN) -> Carrier:
    """Begins a wave, with a carrier that stands still."""
    game.begin_wave()
    carrier = game.spawn_carrier(spot(*cell), advancing=False)
    game.run(0.5)
    return carrier


def send_engineer(game: Game, teleports: bool = True, seconds: float = 0.3) -> Engineer:
    engineer = game.spawn_engineer(teleports)
    assert engineer, "the spawn was refused"
    game.run(seconds)
    return engineer


def send_non_asker(game: Game) -> Engineer:
    """Spawns an engineer bot that asks for no nest, such as a squad follower."""
    engineer = game.spawn_robot(Engineer)
    engineer.asks = False
    return engineer


def send_human_engineer(game: Game) -> Client:
    client = game.entities.connect("human robot", fake=False)
    return game._spawn_player(HumanEngineer(game, client), BLUE, None).client


def nest_name(engineer: Engineer) -> str | None:
    return engineer.nest.name if engineer.nest else None


def open_nests(game: Game) -> list[str]:
    return [nest.name for nest in game.finder.available()]


def ranges(game: Game) -> list[float]:
    """The forward range, backward range and least distance, as the game's cvars have them."""
    return [game.cvars[name].value for name in CVAR_DEFAULTS]


def is_masked(game: Game) -> bool:
    return any(nest.owner and nest.owner.classname == "worldspawn" for nest in game.nests())


def is_restored(game: Game) -> bool:
    return not is_masked(game) and ranges(game) == [0.0, 3000.0, 1300.0]


def status(game: Game) -> str:
    return "\n".join(game.commands.run("sm_navwise_status"))
