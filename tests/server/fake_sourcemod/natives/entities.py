"""Entities, their properties and their inputs."""

from typing import Any

from ..entities import ZERO, Client, Entity
from ..errors import NativeError
from ..host import Part, SourceMod
from ..plugin import Plugin
from ..registry import native
from ..schema import CLASSES, Kind
from ..values import Ref, Vector

PROP_SEND = 0
NO_ENTITY = -1
#: SourceMod 1.13 cuts a longer variant string without a word.
MAX_VARIANT_BYTES = 1023


def _holder(plugin: Plugin, index: int, table: int, name: str, kind: Kind) -> Entity:
    entity = plugin.host.entities.get(index)
    actual = entity.schema.kind_of(name, table == PROP_SEND)
    if actual is None:
        raise NativeError(f'Property "{name}" not found (entity {index}/{entity.classname})')
    if actual is not kind:
        raise NativeError(f"Property {name} is not of type {kind.value}")
    return entity


def _element(entity: Entity, name: str, element: int) -> Any:
    """A property that is an array is kept as a list."""
    value = entity[name]
    values = value if isinstance(value, list) else [value]
    if not 0 <= element < len(values):
        raise NativeError(f"Element {element} is out of bounds (Prop {name})")
    return values[element]


def _note(plugin: Plugin, classname: str, change: str) -> None:
    """A relay that only runs scripts is no change to the game. `Scripts` keeps its record."""
    if classname != "logic_relay":
        plugin.host.entities.plugin_writes.append(change)


def _write(plugin: Plugin, entity: Entity, name: str, value: object) -> None:
    plugin.host.entities.plugin_writes.append(f"{entity}.{name} = {value}")
    entity[name] = value


@native("IsValidEntity", "IsValidEdict")
def is_valid(plugin: Plugin, index: int) -> bool:
    return plugin.host.entities.find(index) is not None


@native("EntIndexToEntRef")
def to_reference(plugin: Plugin, index: int) -> int:
    if not 0 <= index < 4096:
        raise NativeError(f"Invalid entity index {index}")
    entity = plugin.host.entities.find(index)
    return entity.reference if entity else NO_ENTITY


@native("EntRefToEntIndex")
def to_index(plugin: Plugin, reference: int) -> int:
    entity = plugin.host.entities.find(reference)
    return entity.index if entity else NO_ENTITY


@native("GetEntityCount")
def count(plugin: Plugin) -> int:
    return len(list(plugin.host.entities))


@native("GetMaxEntities")
def capacity(_: Plugin) -> int:
    return 2048


@native("FindEntityByClassname")
def find_by_classname(plugin: Plugin, start: int, pattern: str) -> int:
    entities = list(plugin.host.entities)
    if start != NO_ENTITY:
        entities = entities[entities.index(plugin.host.entities.get(start)) + 1 :]
    prefix, wildcard, _ = pattern.lower().partition("*")
    for entity in entities:
        if entity.classname.startswith(prefix) if wildcard else entity.classname == prefix:
            return entity.index
    return NO_ENTITY


@native("GetEdictClassname")
def classname(plugin: Plugin, index: int, out: Ref, size: int) -> bool:
    return out.set_text(plugin.host.entities.get(index).classname, size) > 0


@native("GetEntityNetClass")
def net_class(plugin: Plugin, index: int, out: Ref, size: int) -> bool:
    """The classname stands in for the network class: HasEntProp only passes it on."""
    return classname(plugin, index, out, size)


@native("FindSendPropInfo")
def find_send_property(_: Plugin, network_class: str, name: str) -> int:
    schema = CLASSES.get(network_class, CLASSES["CBaseEntity"])
    return 4 if schema.kind_of(name, True) else -1


@native("FindDataMapInfo")
def find_data_property(plugin: Plugin, index: int, name: str) -> int:
    return 4 if plugin.host.entities.get(index).schema.kind_of(name, False) else -1


@native("GetEntityFlags")
def flags(plugin: Plugin, index: int) -> int:
    return int(plugin.host.entities.get(index)["m_fFlags"])


@native("GetEntProp")
def get_int(plugin: Plugin, index: int, table: int, name: str, _size: int, element: int) -> int:
    return int(_element(_holder(plugin, index, table, name, Kind.INT), name, element))


@native("GetEntPropFloat")
def get_float(plugin: Plugin, index: int, table: int, name: str, element: int) -> float:
    return float(_element(_holder(plugin, index, table, name, Kind.FLOAT), name, element))


@native("GetEntPropEnt")
def get_entity(plugin: Plugin, index: int, table: int, name: str, element: int) -> int:
    target = _element(_holder(plugin, index, table, name, Kind.ENTITY), name, element)
    return target.index if target and not target.removed else NO_ENTITY


@native("GetEntPropVector")
def get_vector(plugin: Plugin, index: int, table: int, name: str, out: Ref) -> None:
    out.set_all(map(float, _holder(plugin, index, table, name, Kind.VECTOR)[name] or ZERO))


@native("GetEntPropString")
def get_string(
    plugin: Plugin, index: int, table: int, name: str, out: Ref, size: int, element: int
) -> int:
    text = _element(_holder(plugin, index, table, name, Kind.STRING), name, element)
    return out.set_text(text or "", size)


@native("SetEntProp")
def set_int(plugin: Plugin, index: int, table: int, name: str, value: int) -> None:
    _write(plugin, _holder(plugin, index, table, name, Kind.INT), name, value)


@native("SetEntPropFloat")
def set_float(plugin: Plugin, index: int, table: int, name: str, value: float) -> None:
    _write(plugin, _holder(plugin, index, table, name, Kind.FLOAT), name, value)


@native("SetEntPropEnt")
def set_entity(plugin: Plugin, index: int, table: int, name: str, other: int) -> None:
    entity = _holder(plugin, index, table, name, Kind.ENTITY)
    _write(plugin, entity, name, None if other == NO_ENTITY else plugin.host.entities.get(other))


@native("SetEntPropVector")
def set_vector(plugin: Plugin, index: int, table: int, name: str, value: Vector) -> None:
    _write(plugin, _holder(plugin, index, table, name, Kind.VECTOR), name, value)


@native("GameRules_GetProp")
def game_rules_int(plugin: Plugin, name: str, size: int, element: int) -> int:
    rules = plugin.host.entities.of_class("tf_gamerules")
    if not rules:
        raise NativeError("Gamerules lookup failed.")
    return get_int(plugin, rules[0].index, PROP_SEND, name, size, element)


@native("CreateEntityByName")
def create(plugin: Plugin, name: str) -> int:
    if plugin.host.map_name is None:
        raise NativeError("Cannot create new entity when no map is running")
    _note(plugin, name, f"create {name}")
    if name not in CLASSES:
        return NO_ENTITY
    entity = plugin.host.entities.create(name)
    # An entity with no edict is known by its reference alone.
    return entity.reference if name == "logic_relay" else entity.index


@native("DispatchKeyValue")
def set_key(plugin: Plugin, index: int, key: str, value: str) -> bool:
    plugin.host.entities.get(index).keys[key] = value
    return True


@native("DispatchSpawn")
def spawn(plugin: Plugin, index: int) -> bool:
    plugin.host.entities.get(index).spawned = True
    return True


@native("RemoveEntity")
def remove(plugin: Plugin, index: int) -> None:
    entity = plugin.host.entities.get(index)
    _note(plugin, entity.classname, f"remove {entity}")
    plugin.host.entities.remove(entity)


@native("TeleportEntity")
def teleport(plugin: Plugin, index: int, origin: Ref, angles: Ref, velocity: Ref) -> None:
    entity = plugin.host.entities.get(index)
    plugin.host.entities.plugin_writes.append(f"teleport {entity}")
    if not plugin.is_null(origin):
        entity.origin = origin.vector()
    if not plugin.is_null(angles) and isinstance(entity, Client):
        entity.eye_angles = angles.vector()
    if not plugin.is_null(velocity):
        entity["m_vecAbsVelocity"] = velocity.vector()


class Variant(Part):
    """The value that the next input receives."""

    def __init__(self, host: SourceMod) -> None:
        super().__init__(host)
        self.value: int | str | None = None


@native("SetVariantInt")
def set_variant_int(plugin: Plugin, value: int) -> None:
    plugin.host.part(Variant).value = value


@native("SetVariantString")
def set_variant_string(plugin: Plugin, value: str) -> None:
    plugin.host.part(Variant).value = value[:MAX_VARIANT_BYTES]


@native("AcceptEntityInput")
def accept_input(plugin: Plugin, index: int, name: str) -> bool:
    entities, variant = plugin.host.entities, plugin.host.part(Variant)
    entity, value, variant.value = entities.get(index), variant.value, None
    if not any(name.lower() in schema.inputs for schema in entity.schema.lineage()):
        return False
    _note(plugin, entity.classname, f"{entity} input {name} {value}")
    entities.input_handlers[name.lower()](entity, value)
    return True
