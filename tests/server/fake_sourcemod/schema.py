"""Which send and data properties each entity class has, after Valve's SDK.

Only properties that some plugin reads are listed. Asking for another one, or for one in the wrong
table or as the wrong type, throws as it does on a server. `extend` adds more from any module.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum


class Kind(Enum):
    INT = "integer"
    FLOAT = "float"
    VECTOR = "vector"
    STRING = "string"
    ENTITY = "entity"


INT, FLOAT, VECTOR, STRING, ENTITY = Kind
Properties = dict[str, Kind]


@dataclass
class EntityClass:
    base: "EntityClass | None" = None
    send: Properties = field(default_factory=dict)
    data: Properties = field(default_factory=dict)
    inputs: set[str] = field(default_factory=set)

    def lineage(self) -> Iterator["EntityClass"]:
        yield self
        if self.base:
            yield from self.base.lineage()

    def kind_of(self, name: str, send: bool) -> Kind | None:
        kind = (self.send if send else self.data).get(name)
        return kind or (self.base.kind_of(name, send) if self.base else None)


#: By classname; abstract classes go by their C++ names.
CLASSES: dict[str, EntityClass] = {"CBaseEntity": EntityClass()}


def extend(
    name: str,
    base: str = "CBaseEntity",
    *,
    send: Properties | None = None,
    data: Properties | None = None,
    both: Properties | None = None,
    inputs: tuple[str, ...] = (),
) -> None:
    """Defines a class, or adds to it."""
    entry = CLASSES.setdefault(name, EntityClass(CLASSES[base]))
    entry.send |= (send or {}) | (both or {})
    entry.data |= (data or {}) | (both or {})
    entry.inputs |= {text.lower() for text in inputs}


extend(
    "CBaseEntity",
    both={
        "m_hOwnerEntity": ENTITY,
        "m_iTeamNum": INT,
        "m_vecOrigin": VECTOR,
        "m_angRotation": VECTOR,
        "m_vecMins": VECTOR,
        "m_vecMaxs": VECTOR,
        "m_nSolidType": INT,
        "m_usSolidFlags": INT,
        "m_fEffects": INT,
        "m_nModelIndex": INT,
    },
    data={
        "m_iClassname": STRING,
        "m_iName": STRING,
        "m_target": STRING,
        "m_vecAbsOrigin": VECTOR,
        "m_angAbsRotation": VECTOR,
        "m_vecAbsVelocity": VECTOR,
        "m_iHealth": INT,
        "m_iMaxHealth": INT,
        "m_fFlags": INT,
        "m_lifeState": INT,
        "m_hGroundEntity": ENTITY,
        "m_hMoveParent": ENTITY,
        "m_CollisionGroup": INT,
        "m_nWaterLevel": INT,
        "m_flGravity": FLOAT,
    },
    inputs=("Kill", "ClearParent"),
)
extend("worldspawn")
extend("logic_relay", inputs=("RunScriptCode",))
extend("player", inputs=("RunScriptCode",))
extend("player", send={"m_iClass": INT, "m_iHealth": INT, "m_fFlags": INT, "m_lifeState": INT})

extend("CBaseTFBotHintEntity", data={"m_isDisabled": INT}, inputs=("Enable", "Disable"))
extend("bot_hint_engineer_nest", "CBaseTFBotHintEntity", send={"m_bHasActiveTeleporter": INT})
extend("bot_hint_sentrygun", "CBaseTFBotHintEntity")
extend("bot_hint_teleporter_exit", "CBaseTFBotHintEntity")

extend(
    "CBaseObject",
    send={
        "m_hBuilder": ENTITY,
        "m_bBuilding": INT,
        "m_iHealth": INT,
        "m_iMaxHealth": INT,
        "m_iObjectType": INT,
    },
    inputs=("RemoveHealth",),
)
for _building in ("obj_sentrygun", "obj_teleporter", "obj_dispenser"):
    extend(_building, "CBaseObject")

extend("item_teamflag", send={"m_bDisabled": INT, "m_nFlagStatus": INT, "m_hPrevOwner": ENTITY})
extend("CBaseTrigger", data={"m_bDisabled": INT}, inputs=("Enable", "Disable"))
extend("func_capturezone", "CBaseTrigger", send={"m_bDisabled": INT})
extend("func_respawnroom", "CBaseTrigger")
extend("info_player_teamspawn", data={"m_bDisabled": INT}, inputs=("Enable", "Disable"))
extend(
    "tf_objective_resource",
    send={"m_iszMvMPopfileName": STRING},
    both={"m_nMannVsMachineWaveCount": INT, "m_bMannVsMachineBetweenWaves": INT},
)
extend("tf_gamerules", send={"m_bPlayingMannVsMachine": INT, "m_iRoundState": INT})
