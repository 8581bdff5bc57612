"""Image messages in every encoding, written from the formats' definitions."""

from types import SimpleNamespace

import cv2
import numpy as np

ORDERS = {"bgr": [0, 1, 2], "rgb": [2, 1, 0], "bgra": [0, 1, 2, 3], "rgba": [2, 1, 0, 3]}
BAYER = [f"bayer_{tile}" for tile in ("rggb", "bggr", "gbrg", "grbg")]
YUV = ["yuv422", "uyvy", "yuv422_yuy2", "yuyv", "nv12", "nv21"]
ENCODINGS = [
    *(f"{name}{bits}" for name in ("mono", *ORDERS, *BAYER) for bits in (8, 16)),
    *("8UC1", "8UC3", "16UC1", *YUV),
]


def raw(pixels, encoding, padding=0, big_endian=False, height=None):
    """The fields of an Image that holds this array."""
    stored = pixels.astype(pixels.dtype.newbyteorder(">" if big_endian else "<"), order="C")
    rows = np.pad(stored.reshape(len(pixels), -1).view(np.uint8), ((0, 0), (0, padding)))
    return SimpleNamespace(
        height=height or len(pixels),
        width=pixels.shape[1],
        encoding=encoding,
        is_bigendian=int(big_endian),
        step=rows.shape[1],
        data=rows.tobytes(),
    )


def encoded(bgr, encoding, **layout):
    """The fields of an Image that shows this picture."""
    if encoding in YUV:
        return raw(_yuv(bgr, encoding), encoding, height=len(bgr), **layout)
    name = {"8UC1": "mono8", "8UC3": "bgr8", "16UC1": "mono16"}.get(encoding, encoding)
    family = name.rstrip("816")
    if family == "mono":
        pixels = cv2.cvtColor(bgr, cv2.COLOR_BGR2GRAY)
    elif family in ORDERS:
        pixels = cv2.cvtColor(bgr, cv2.COLOR_BGR2BGRA)[:, :, ORDERS[family]]
    else:
        pixels = np.empty(bgr.shape[:2], np.uint8)
        for at, colour in enumerate(family[-4:]):
            tile = np.s_[at // 2 :: 2, at % 2 :: 2]
            pixels[tile] = bgr[tile][:, :, "bgr".index(colour)]
    return raw(pixels * np.uint16(257) if name.endswith("16") else pixels, encoding, **layout)


def _yuv(bgr, encoding):
    """BT.601 with studio swing."""
    b, g, r = np.moveaxis(bgr.astype(float), 2, 0)
    y = 16 + 0.257 * r + 0.504 * g + 0.098 * b
    u = 128 - 0.148 * r - 0.291 * g + 0.439 * b
    v = 128 + 0.439 * r - 0.368 * g - 0.071 * b
    pairs = (v, u) if encoding == "nv21" else (u, v)
    chroma = np.stack([plane[:, ::2] for plane in pairs], axis=2).reshape(y.shape)
    if encoding.startswith("nv"):
        planes = np.vstack((y, chroma[::2]))
    else:
        planes = np.dstack((chroma, y) if encoding in ("yuv422", "uyvy") else (y, chroma))
    return planes.round().astype(np.uint8)
