"""A tracker with its options, as a benchmark names it."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from ..pipeline.parameter_file import load_settings
from ..trackers.catalogue import create_tracker, family_of
from ..trackers.config import typed_value
from ..trackers.long_term.config import CommonConfig
from ..trackers.tracker import Tracker


class Entrant(NamedTuple):
    """One row of a benchmark."""

    label: str
    tracker: str
    options: dict[str, Any]

    @property
    def is_peer(self) -> bool:
        """Whether it is one of OpenCV's, which take no seed and against which speed is given."""
        return not family_of(self.tracker).ours

    def seeds(self, count: int) -> range:
        first = self.options.get("seed", 0)
        return range(first, first + (1 if self.is_peer else count))

    def create(self, seed: int) -> Tracker:
        return create_tracker(self.tracker, **self.options | {"seed": seed})


def parse_entrants(specs: str, params: Path | None = None) -> list[Entrant]:
    """Entrants from `NAME[:KEY=VALUE]...`, separated by commas. Raises ValueError for a bad one.

    Options come from the parameter file `params`, or from the one that the key `params` names,
    and then from the spec. A peer runs without the long-term layer unless its spec turns it on.
    """
    entrants = [_entrant(spec, params) for spec in re.split(r",(?!\s*\w+=)", specs) if spec.strip()]
    labels = [entrant.label for entrant in entrants]
    if not labels:
        raise ValueError("name at least one tracker")
    if repeated := [label for label in labels if labels.count(label) > 1]:
        raise ValueError(f"two trackers are called {repeated[0]!r}: add :label=NAME to one")
    return entrants


def _entrant(spec: str, params: Path | None) -> Entrant:
    name, *pairs = re.split(r"[:,]\s*(?=\w+=)", spec.strip())
    family = family_of(name)
    typed = dict(pair.split("=", 1) for pair in pairs)
    shown = (f"{key}={value}" for key, value in typed.items() if key != "weights")
    label = typed.pop("label", ":".join((name, *shown)))
    if "params" in typed:
        params = Path(typed.pop("params")).expanduser()
    options = load_settings(params).tracker_options(name) if params else {}
    if not family.ours:
        options["long_term"] = False
    known = CommonConfig.options() | family.config.options()
    options |= {key: typed_value(text, known.get(key)) for key, text in typed.items()}
    create_tracker(name, **options)
    return Entrant(label, name, options)
