"""Every setting under its parameter name, such as `tracker` or `compressive.features`."""

from collections.abc import Mapping
from typing import Any

from ..geometry import GeometryConfig
from ..trackers.catalogue import FAMILIES, family_of
from ..trackers.config import Config, ConfigT, Option, unknown_name
from ..trackers.long_term.config import CommonConfig
from .config import InputConfig, ProcessConfig, StartConfig, TargetsConfig

PREFIXES: dict[type[Config], str] = {
    TargetsConfig: "",
    CommonConfig: "",
    InputConfig: "",
    StartConfig: "",
    GeometryConfig: "",
    ProcessConfig: "",
    **{family.config: f"{family.section}." for family in FAMILIES},
}
OPTIONS: dict[str, Option] = {
    prefix + name: declared
    for config, prefix in PREFIXES.items()
    for name, declared in config.options().items()
}
LISTS = ("initial_roi", "detector_classes")
"""Text with commas, for which a list serves as well."""


def checked_setting(name: str, value: Any) -> Any:
    """One value in its setting's type. Raises ValueError if the name or the value is bad."""
    if name not in OPTIONS:
        sections = [known for known in OPTIONS if known.endswith(f".{name}")]
        raise unknown_name("parameter", name, sections or OPTIONS)
    if value is None:
        raise ValueError(f"{name} has no value")
    if name == "tracker":
        family_of(str(value))
    if name in LISTS:
        value = ",".join(map(str, value)) if isinstance(value, list) else str(value)
    return OPTIONS[name].checked(name, value)


class Settings:
    """A complete, valid and unchanging set of settings. A bad one raises ValueError."""

    def __init__(self, values: Mapping[str, Any] | None = None) -> None:
        self.values = {name: declared.default for name, declared in OPTIONS.items()}
        self.values |= {name: checked_setting(name, v) for name, v in (values or {}).items()}
        self._configs: dict[type[Config], Any] = {
            config: config(**{name: self.values[prefix + name] for name in config.options()})
            for config, prefix in PREFIXES.items()
        }

    def __getitem__(self, config: type[ConfigT]) -> ConfigT:
        """One typed group of the settings."""
        return self._configs[config]

    def updated(self, values: Mapping[str, Any]) -> "Settings":
        return Settings(self.values | dict(values))

    def tracker_options(self, tracker: str) -> dict[str, Any]:
        """The keywords for `create_tracker(tracker, ...)`."""
        return vars(self[CommonConfig]) | vars(self[family_of(tracker).config])
