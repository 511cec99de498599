"""How the simulator says that it lacks something that a real Pico has."""

from motherdog_tools.virtual.timeline import TRY_THE_CHIP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

LACKS = "the simulator lacks"
_MOST_CHARACTERS = 45  # Her log cuts a long fault short, and the flag must survive that.


def lacks(what: str) -> NotImplementedError:
    what = what[:_MOST_CHARACTERS]
    return NotImplementedError(f"{LACKS} {what}. {TRY_THE_CHIP}")


def lacks_radio(what: str) -> NotImplementedError:
    return NotImplementedError(f"the simulator lacks {what}. Even --runtime chip has no radio")


def lacking(what: str) -> "Callable[..., Any]":
    """Return a function or method that says so when it is called."""

    def refuse(*_args: object, **_options: object) -> None:
        raise lacks(what)

    return refuse


class Module:
    """A built-in module. `lacked` names the real one's other members.

    Those can still be imported, since people import more than they use.
    """

    def __init__(self, title: str, lacked: str = "", **members: "Any") -> None:
        self.__name__ = title
        for name in lacked.split():
            setattr(self, name, _stand_in(title, name))
        for name, member in members.items():
            setattr(self, name, member)

    def __getattr__(self, name: str) -> "Any":
        raise AttributeError(f"'module' object has no attribute '{name}'")


def _stand_in(module: str, name: str) -> object:
    what = module + "." + name
    if what not in _stand_ins:
        refuse = lacking(what)
        if name[0].isupper():
            constants = dict.fromkeys(_CONSTANTS.get(name, "").split(), 0)
            _stand_ins[what] = type(name, (), dict(constants, __init__=refuse))
        else:
            members = dict.fromkeys(("__call__", "__getitem__", "__setitem__"), refuse)
            _stand_ins[what] = type(name, (), dict(members, __getattr__=_member_of(what)))()
    return _stand_ins[what]


def _member_of(what: str) -> "Callable[[object, str], None]":
    def refuse(_self: object, name: str) -> None:
        raise AttributeError(name) if name[0] == "_" else lacks(what)

    return refuse


_stand_ins: "dict[str, object]" = {}
_CONSTANTS = {
    "I2CTarget": """IRQ_ADDR_MATCH_READ IRQ_ADDR_MATCH_WRITE IRQ_END_READ IRQ_END_WRITE IRQ_READ_REQ
        IRQ_WRITE_REQ""",
    "PIO": """IN_LOW IN_HIGH OUT_LOW OUT_HIGH SHIFT_LEFT SHIFT_RIGHT JOIN_NONE JOIN_TX JOIN_RX
        IRQ_SM0 IRQ_SM1 IRQ_SM2 IRQ_SM3""",
    "USBDevice": "BUILTIN_CDC BUILTIN_DEFAULT BUILTIN_NONE",
}
