"""Measurements of the running node. Run them with scripts/measure-node."""
