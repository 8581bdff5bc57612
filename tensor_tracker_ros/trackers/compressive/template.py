"""The grid of template pixels on which the target and its surroundings are seen."""

import math

import cv2

from ..box import Box
from ..image import Array
from .channels import PLANES, planes_of
from .config import CompressiveConfig

MAX_ASPECT = 3.0
"""A thinner target is stretched to this, so that its short side keeps some detail."""
MAX_NATIVE_SIZE = 1024
"""A larger target is shrunk to this even with `template_size` 0, which bounds memory."""


class Template:
    """A window centred on the target, with `reach` pixels round the patch that features read."""

    def __init__(self, config: CompressiveConfig, box: Box, reach: float, growth: float) -> None:
        """`growth` leaves room for the patch to be read that much larger, as a share."""
        if config.template_size:
            stretch = math.sqrt(min(max(box.width / box.height, 1 / MAX_ASPECT), MAX_ASPECT))
            self.target = config.template_size * stretch, config.template_size / stretch
        else:
            shrink = min(MAX_NATIVE_SIZE / box.size, 1.0)
            self.target = box.width * shrink, box.height * shrink
        context = 2 * config.context * math.sqrt(self.target[0] * self.target[1])
        width, height = (max(round(side + context), 1) for side in self.target)
        self.patch = width, height
        self.margin = math.ceil(reach + growth * max(width, height) / 2)
        self.shape = PLANES[config.channels], height + 2 * self.margin, width + 2 * self.margin

    def integral(self, image: Array, box: Box) -> Array:
        """One integral image of the window round `box`, its planes one below the other.

        It may overflow. Differences are taken modulo 2**32, so rectangles' sums are still exact.
        """
        _, height, width = self.shape
        zoom_x, zoom_y = box.width / self.target[0], box.height / self.target[1]
        planes = planes_of(image, box.resized(width * zoom_x, height * zoom_y), self.shape)
        return cv2.integral(planes.reshape(-1, width))

    def moved(self, box: Box, across: float, down: float, log_scale: float) -> Box:
        """`box` shifted by some template pixels and resized about its centre."""
        x, y = box.centre
        scale = math.exp(log_scale)
        return Box.around(
            x + across * box.width / self.target[0],
            y + down * box.height / self.target[1],
            box.width * scale,
            box.height * scale,
        )
