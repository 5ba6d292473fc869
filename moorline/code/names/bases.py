"""The members of the base classes that many projects take from their platform or from pydantic.

A class that extends anything else of a dependency's may have members of any name.
"""

import builtins
from collections import abc
from collections.abc import Mapping

from moorline.code.names.records import Names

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
}
_OF_PYDANTIC = {
    "BaseModel": _OF_A_MODEL,
    "BaseSettings": f"{_OF_A_MODEL} settings_customise_sources",
}
_TAKE_OTHER_KEYS = ("allow", "alias", "validation_alias", "alias_generator")
_OF_NODE = {
    "EventEmitter": (
        "addListener emit eventNames getMaxListeners listenerCount listeners off on once "
        "prependListener prependOnceListener rawListeners removeAllListeners removeListener "
        "setMaxListeners"
    )
}


def members_of_base(name: str, heirs: Mapping[str, Names]) -> frozenset[str]:
    """What a class inherits from a base that is not the project's. Empty if that is not known.

    `heirs` has the files that define the class.
    """
    if not all(path.endswith(".py") for path in heirs):
        return frozenset(_OF_NODE.get(name, "").split())
    if name in _OF_PYDANTIC and all(map(_is_strict, heirs.values())):
        return frozenset(_OF_PYDANTIC[name].split())
    base = getattr(abc if name in _COLLECTIONS else builtins, name, None)
    return frozenset(dir(base) if isinstance(base, type) else _OF_PYTHON.get(name, "").split())


def _is_strict(file: Names) -> bool:
    """Whether a file's models are pydantic's, and take no other keys than their fields' names."""
    is_pydantics = any(module.startswith("pydantic") for module in file.imports.values())
    return is_pydantics and file.words.isdisjoint(_TAKE_OTHER_KEYS)
