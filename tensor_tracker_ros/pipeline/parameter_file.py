"""The node's parameter files, read without ROS."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import yaml

from .settings import PREFIXES, Settings, checked_setting

NODE_NAME = "tensor_tracker"
MAX_BYTES = 1_000_000
MAX_DEPTH = 8
SECTION = "ros__parameters"
ROS_PARAMETERS = ("use_sim_time", "start_type_description_service", "qos_overrides")
"""Parameters that belong to ROS itself."""


def belongs_to_ros(name: str) -> bool:
    return name.partition(".")[0] in ROS_PARAMETERS


def load_settings(path: str | Path) -> Settings:
    """Read a parameter file. Raises ValueError, naming the file and the line, if it is bad."""
    with _document(path) as root:
        return Settings(_values(root))


def addresses(path: str | Path, node_name: str) -> bool:
    """Whether ROS gives any section of a file to the node of this full name."""
    wildcards = {"*": "/[^/]+", "**": "(/[^/]+)*"}
    with _document(path) as root:
        patterns = [
            "".join(wildcards.get(part, f"/{re.escape(part)}") for part in name.split("/")[1:])
            for name, _ in _sections(root)
        ]
    return any(re.fullmatch(pattern, node_name) for pattern in patterns)


@contextmanager
def _document(path: str | Path) -> Iterator[yaml.Node]:
    """The file's root. Any fault in reading or using it becomes a ValueError that names it."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise ValueError(f"a parameter file may hold at most {MAX_BYTES:,} bytes")
        yield _composed(content.decode("utf-8-sig"))
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    except RecursionError:
        raise ValueError(f"{path}: it is nested too deeply") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise ValueError(f"{path}: line {line}: {error.problem}") from None
    except (ValueError, yaml.YAMLError) as error:
        raise ValueError(f"{path}: {error}") from None


def _composed(text: str) -> yaml.Node:
    """The document, with tabs and no-break spaces taken for the spaces that they look like."""
    try:
        root = yaml.compose(text.expandtabs(2).replace("\xa0", " "), yaml.SafeLoader)
    except yaml.MarkedYAMLError:
        for number, line in enumerate(text.splitlines(), 1):
            if line.lstrip(" ").startswith("\t") and re.search(r"^ +[^\s#]", text, re.MULTILINE):
                raise ValueError(f"line {number}: indent with spaces, not a tab") from None
        raise
    if root is None:
        raise ValueError("it holds no parameters")
    return root


def _values(root: yaml.Node) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for section in _our_sections(root):
        given: set[str] = set()
        for name, node in _leaves(section):
            if belongs_to_ros(name):
                continue
            try:
                if name in given:
                    raise ValueError(f"{name} is set twice")
                values[name] = checked_setting(name, _value(node))
            except ValueError as error:
                raise _at(node, str(error)) from None
            given.add(name)
    return values


def _our_sections(root: yaml.Node) -> list[yaml.Node]:
    """The wildcard sections and this node's own, in a file that other nodes may share."""
    sections = list(_sections(root))
    if not sections:
        raise _at(root, f"the parameters must stand under `/**:` and then `{SECTION}:`")
    named = {path for path, _ in sections if path.endswith(f"/{NODE_NAME}")}
    if len(named) > 1:
        raise ValueError(f"it holds parameters for several nodes: {', '.join(sorted(named))}")
    ours = [node for path, node in sections if path in named or path.endswith("*")]
    if not ours and len(sections) > 1:
        raise ValueError(f"none of its sections is named `/**` or `{NODE_NAME}`")
    return ours or [sections[0][1]]


def _sections(node: yaml.Node, path: str = "", depth: int = 0) -> Iterator[tuple[str, yaml.Node]]:
    """Each `ros__parameters` mapping, with the name of the node that it is for."""
    if not isinstance(node, yaml.MappingNode) or depth > MAX_DEPTH:
        raise _at(node, f"expected a node's name, such as `/**:`, and under it `{SECTION}:`")
    for key, child in node.value:
        if key.value == SECTION:
            yield path, child
        else:
            yield from _sections(child, f"{path}/{str(key.value).strip('/')}", depth + 1)


def _leaves(node: yaml.Node, prefix: str = "") -> Iterator[tuple[str, yaml.Node]]:
    """Each value of a mapping, under its dotted name."""
    if node.value == "":
        return
    if not isinstance(node, yaml.MappingNode) or prefix.count(".") > MAX_DEPTH:
        raise _at(node, "expected `name: value`")
    for key, child in node.value:
        if isinstance(child, yaml.MappingNode):
            yield from _leaves(child, f"{prefix}{key.value}.")
        elif child.value != "" or f"{key.value}." not in PREFIXES.values():  # An empty section.
            yield f"{prefix}{key.value}", child


def _value(node: yaml.Node) -> Any:
    value = yaml.SafeLoader("").construct_document(node)
    if isinstance(value, str) and isinstance(node, yaml.ScalarNode) and node.style is None:
        with suppress(ValueError):
            return float(value)  # ROS reads 1e-3 as a number, and PyYAML does not.
    return value


def _at(node: yaml.Node, problem: str) -> ValueError:
    return ValueError(f"line {node.start_mark.line + 1}: {problem}")
