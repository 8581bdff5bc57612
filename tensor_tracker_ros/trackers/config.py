"""Typed settings, each declared once with its default, range and description."""

import dataclasses
import difflib
import math
import numbers
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

ConfigT = TypeVar("ConfigT", bound="Config")


class Option(NamedTuple):
    """One setting. Its type is that of its default: bool, int, float or str."""

    default: Any
    description: str
    low: float | None = None
    high: float | None = None
    choices: tuple[str, ...] = ()

    def checked(self, name: str, value: Any) -> Any:
        """The value in this option's type, so 1 serves for 1.0. Raises ValueError if it is bad."""
        if isinstance(self.default, bool):
            if not isinstance(value, bool):
                raise ValueError(f"{name} must be true or false, not {value!r}")
            return value
        if isinstance(self.default, str):
            if not isinstance(value, str):
                raise ValueError(f"{name} must be text, not {value!r}")
            if self.choices and value not in self.choices:
                raise ValueError(f"{name} must be one of {', '.join(self.choices)}, not {value!r}")
            return value
        return self._checked_number(name, value)

    def _checked_number(self, name: str, value: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, numbers.Real):
            raise ValueError(f"{name} must be a number, not {value!r}")
        low = -math.inf if self.low is None else self.low
        high = math.inf if self.high is None else self.high
        if not low <= float(value) <= high or math.isinf(value):
            raise ValueError(f"{name} must be from {low} to {high}, not {value}")
        if isinstance(self.default, int) and value % 1:
            raise ValueError(f"{name} must be a whole number, not {value}")
        return type(self.default)(value)


def option(
    default: Any,
    description: str,
    low: float | None = None,
    high: float | None = None,
    choices: tuple[str, ...] = (),
) -> Any:
    """Declare a field of a Config."""
    declared = Option(default, description, low, high, choices)
    return dataclasses.field(default=default, metadata={"option": declared})


def typed_value(text: str, declared: Option | None) -> object:
    """What a user means by the text of an option's value. The option itself checks it."""
    if declared and isinstance(declared.default, str):
        return text
    for number in (int, float):
        with suppress(ValueError):
            return number(text)
    return {"true": True, "false": False}.get(text.strip().lower(), text)


def unknown_name(kind: str, name: str, known: Iterable[str]) -> ValueError:
    """The error for a misspelt name, with the nearest right one or else all of them."""
    names = sorted(known)
    nearest = difflib.get_close_matches(str(name), names, n=1)
    hint = f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(names)}"
    return ValueError(f"unknown {kind} {name!r}: {hint}")


@dataclasses.dataclass(frozen=True)
class Config:
    """Base of the frozen dataclasses whose fields are declared with `option`."""

    def __post_init__(self) -> None:
        for name, declared in self.options().items():
            object.__setattr__(self, name, declared.checked(name, getattr(self, name)))

    @classmethod
    def options(cls) -> dict[str, Option]:
        """Every setting by name, in the order of declaration."""
        return {field.name: field.metadata["option"] for field in dataclasses.fields(cls)}

    @classmethod
    def picked_from(cls: type[ConfigT], values: Mapping[str, Any]) -> ConfigT:
        """A config from those of the values that it declares."""
        return cls(**{name: values[name] for name in cls.options() if name in values})
