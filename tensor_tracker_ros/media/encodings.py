"""ROS image messages as arrays. Any object with their fields will do, so this needs no ROS."""

import struct
from typing import Any, NamedTuple

import cv2
import numpy as np

from ..trackers.box import MIN_SIDE
from ..trackers.image import MAX_SIDE, Array
from .contrast import SteadyContrast


class Layout(NamedTuple):
    """How an encoding stores its pixels."""

    dtype: "np.dtype[Any]"
    channels: int
    to_bgr: int | None = None
    """The cv2.cvtColor code, or None for grey and BGR."""
    block: tuple[int, int] = (1, 1)
    """The width and height of the pixels that share one colour sample."""


_BYTE, _WORD = np.dtype(np.uint8), np.dtype(np.uint16)
_FAMILIES = {
    "mono": (1, None),
    "bgr": (3, None),
    "rgb": (3, cv2.COLOR_RGB2BGR),
    "bgra": (4, cv2.COLOR_BGRA2BGR),
    "rgba": (4, cv2.COLOR_RGBA2BGR),
    # ROS names a mosaic by its first pixels, and OpenCV by those one row and column further in.
    "bayer_rggb": (1, cv2.COLOR_BayerBG2BGR),
    "bayer_bggr": (1, cv2.COLOR_BayerRG2BGR),
    "bayer_gbrg": (1, cv2.COLOR_BayerGR2BGR),
    "bayer_grbg": (1, cv2.COLOR_BayerGB2BGR),
}
LAYOUTS = {
    **{
        f"{name}{bits}": Layout(np.dtype(f"uint{bits}"), channels, to_bgr)
        for name, (channels, to_bgr) in _FAMILIES.items()
        for bits in (8, 16)
    },
    "8UC1": Layout(_BYTE, 1),
    "8UC3": Layout(_BYTE, 3),
    "16UC1": Layout(_WORD, 1),
    **dict.fromkeys(("uyvy", "yuv422"), Layout(_BYTE, 2, cv2.COLOR_YUV2BGR_UYVY, (2, 1))),
    **dict.fromkeys(("yuyv", "yuv422_yuy2"), Layout(_BYTE, 2, cv2.COLOR_YUV2BGR_YUY2, (2, 1))),
    "nv12": Layout(_BYTE, 1, cv2.COLOR_YUV2BGR_NV12, (2, 2)),
    "nv21": Layout(_BYTE, 1, cv2.COLOR_YUV2BGR_NV21, (2, 2)),
}
DEPTH_LAYOUTS = {
    "16UC1": Layout(_WORD, 1),
    "mono16": Layout(_WORD, 1),
    "32FC1": Layout(np.dtype(np.float32), 1),
}

_PNG_START, _JPEG_START, _JPEG_END = b"\x89PNG", b"\xff\xd8", b"\xff\xd9"
_JPEG_FRAME_HEADERS = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


class FrameDecoder:
    """Decodes one stream of frames, and remembers the contrast of 16-bit ones."""

    def __init__(self) -> None:
        self._contrast = SteadyContrast()

    def decode(self, message: Any) -> Array:
        """An Image or CompressedImage as uint8 grey or BGR. Raises ValueError if it is malformed.

        mono8 and bgr8 frames are views of the message's data, not copies.
        """
        if hasattr(message, "encoding"):
            layout = _layout(message.encoding, LAYOUTS)
            pixels, to_bgr = _view(message, layout), layout.to_bgr
        else:
            pixels, to_bgr = _decompress(message)
        if pixels.itemsize == 2:
            pixels = self._contrast.to_8_bits(pixels)
        return pixels if to_bgr is None else cv2.cvtColor(pixels, to_bgr)


def jpeg_size(message: Any) -> tuple[int, int] | None:
    """A JPEG's width and height without decoding it, or ValueError. None for any other frame."""
    if hasattr(message, "encoding") or bytes(message.data[:2]) != _JPEG_START:
        return None
    size = _declared_size(bytes(message.data))
    _check_size(*size)
    return size


def decode_depth(message: Any) -> Array:
    """A depth Image as uint16 millimetres or float32 metres. Raises ValueError if malformed."""
    return _view(message, _layout(message.encoding, DEPTH_LAYOUTS))


def _layout(encoding: str, layouts: dict[str, Layout]) -> Layout:
    if encoding not in layouts:
        raise ValueError(f"the encoding {encoding[:40]!r} is not one of {', '.join(layouts)}")
    return layouts[encoding]


def _check_size(width: int, height: int) -> None:
    if min(width, height) < MIN_SIDE or max(width, height) > MAX_SIDE:
        raise ValueError(
            f"the frame is {width}x{height}, and its sides must be from {MIN_SIDE} to {MAX_SIDE}"
        )


def _view(message: Any, layout: Layout) -> Array:
    """The message's pixels in the machine's byte order, in place wherever they already are so."""
    width, height, step, data = message.width, message.height, message.step, message.data
    _check_size(width, height)
    dtype, channels, _, (across, down) = layout
    pixel = dtype.itemsize * channels
    rows = height if down == 1 else height * 3 // 2  # A plane of colour lies below the grey.
    if width % across or height % down:
        raise _malformed(message, "has an odd side, which its encoding cannot hold")
    if step < width * pixel:
        raise _malformed(message, f"has step {step}, but a row needs {width * pixel} bytes")
    if len(data) != rows * step:
        raise _malformed(message, f"with step {step} needs {rows * step} bytes, not {len(data)}")
    axes = 2 if channels == 1 else 3
    shape, strides = (rows, width, channels)[:axes], (step, pixel, dtype.itemsize)[:axes]
    if dtype.itemsize == 1:
        return np.ndarray(shape, dtype, data, 0, strides)
    stored = dtype.newbyteorder(">" if message.is_bigendian else "<")
    return np.require(np.ndarray(shape, stored, data, 0, strides), dtype, "A")


def _malformed(message: Any, fault: str) -> ValueError:
    return ValueError(f"the {message.width}x{message.height} {message.encoding} frame {fault}")


def _decompress(message: Any) -> tuple[Array, int | None]:
    """The pixels of a CompressedImage, and the cv2.cvtColor code that they still need."""
    if "compressedDepth" in message.format:
        raise ValueError("the frame is compressedDepth, not a camera image")
    data = bytes(message.data)
    _check_size(*_declared_size(data))
    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if pixels is None:
        raise ValueError("the compressed frame is damaged")
    # image_transport writes "ENCODING; jpeg compressed ORDER". Other publishers write free text.
    if pixels.ndim == 2:
        encoding = message.format.partition(";")[0]
        mosaic = encoding.startswith("bayer") and encoding in LAYOUTS
        return pixels, LAYOUTS[encoding].to_bgr if mosaic else None
    order = "rgb" if "compressed rgb" in message.format else "bgr"
    return pixels, _FAMILIES[order + "a" * (pixels.shape[2] == 4)][1]


def _declared_size(data: bytes) -> tuple[int, int]:
    """The width and height in a file's header: a few kilobytes can unpack to gigabytes."""
    if data.startswith(_PNG_START) and len(data) >= 24:
        return struct.unpack_from(">II", data, 16)
    if not data.startswith(_JPEG_START):
        raise ValueError("the compressed frame is neither JPEG nor PNG")
    at = len(_JPEG_START)
    while at + 9 <= len(data) and data[at] == 0xFF:
        marker, length, _, height, width = struct.unpack_from(">BHBHH", data, at + 1)
        if marker in _JPEG_FRAME_HEADERS:
            if data.rfind(_JPEG_END, at) < 0:  # The decoder would paint the missing rows grey.
                raise ValueError("the JPEG frame is cut short")
            return width, height
        at += 1 if marker == 0xFF else 2 + length
    raise ValueError("the JPEG frame's header is damaged")
