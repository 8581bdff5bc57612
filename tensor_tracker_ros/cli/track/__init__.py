"""Follow targets through a bag, a video, a camera or a folder of images, as the node would."""

from .command import add_arguments, run

__all__ = ["add_arguments", "run"]
