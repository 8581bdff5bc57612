"""The probe of the node's own tests."""

from ..ros.conftest import ros

__all__ = ["ros"]
