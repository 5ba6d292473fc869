"""The members of the base classes that many projects take from their platform or from pydantic.

A class that extends anything else of a dependency's may have members of any name.
"""

import builtins
from collections import abc

_COLLECTIONS = ("Mapping", "MutableMapping", "Sequence", "MutableSequence", "Iterable", "Iterator")
_OF_AN_ENUM = "name value _name_ _value_ _missing_ __members__"
_OF_A_MODEL = (
    "model_computed_fields model_config model_construct model_copy model_dump model_dump_json "
    "model_extra model_fields model_fields_set model_json_schema model_parametrized_name "
    "model_post_init model_rebuild model_validate model_validate_json model_validate_strings "
    "Config construct copy dict from_orm json parse_file parse_obj parse_raw schema schema_json "
    "update_forward_refs validate"
)
_OF_PYTHON = {
    "Enum": _OF_AN_ENUM,
    "IntEnum": " ".join([_OF_AN_ENUM, *dir(int)]),
    "StrEnum": " ".join([_OF_AN_ENUM, *dir(str)]),
    "NamedTuple": "count index _asdict _field_defaults _fields _make _replace",
    "BaseModel": _OF_A_MODEL,
    "BaseSettings": f"{_OF_A_MODEL} settings_customise_sources",
}
_OF_NODE = {
    "EventEmitter": (
        "addListener emit eventNames getMaxListeners listenerCount listeners off on once "
        "prependListener prependOnceListener rawListeners removeAllListeners removeListener "
        "setMaxListeners"
    )
}


def members_of_base(name: str, is_python: bool) -> frozenset[str]:
    """What a class inherits from a base that is not the project's. Empty if that is not known."""
    if not is_python:
        return frozenset(_OF_NODE.get(name, "").split())
    base = getattr(abc if name in _COLLECTIONS else builtins, name, None)
    return frozenset(dir(base) if isinstance(base, type) else _OF_PYTHON.get(name, "").split())
