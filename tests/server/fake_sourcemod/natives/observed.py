"""What the recording module reads: weapons, jumps, conditions, the scoreboard and packs."""

from ..entities import Entity
from ..plugin import Plugin
from ..registry import native
from ..schema import ENTITY, INT, extend

PACKS = [f"item_{kind}_{size}" for kind in ("healthkit", "ammopack") for size in ("small", "full")]

extend("CBaseEntity", data={"m_iHammerID": INT, "m_nNextThinkTick": INT})
extend(
    "player",
    send={"m_hActiveWeapon": ENTITY, "m_nPlayerCondEx": INT, "m_bJumping": INT, "m_iAirDash": INT},
)
extend("tf_player_manager", send={"m_iTotalScore": INT})
for _pack in PACKS:
    extend(_pack, data={"m_bDisabled": INT})


@native("GetPlayerWeaponSlot")
def weapon_in_slot(plugin: Plugin, client: int, slot: int) -> int:
    """A client's weapons are kept by slot, as `client["weapons"]`."""
    weapons: dict[int, Entity] = plugin.host.entities.client(client)["weapons"] or {}
    return weapons[slot].index if slot in weapons else -1
