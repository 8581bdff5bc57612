import struct
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensor_tracker_ros.media.encodings import LAYOUTS, FrameDecoder, decode_depth, jpeg_size
from tensor_tracker_ros.trackers.image import as_grey

from .images import ENCODINGS, encoded, raw

PICTURE = cv2.resize(np.random.default_rng(0).integers(0, 256, (4, 5, 3), np.uint8), (160, 120))
GREY = as_grey(PICTURE)


def decode(message):
    return FrameDecoder().decode(message)


def difference(image, other):
    return np.abs(image.astype(int) - other).mean()


def compressed(image, extension, text):
    return SimpleNamespace(format=text, data=cv2.imencode(extension, image)[1].tobytes())


def test_every_encoding_is_tested():
    assert set(ENCODINGS) == set(LAYOUTS)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_an_encoding_gives_the_picture_whatever_its_padding_and_byte_order(encoding):
    picture = PICTURE.copy()
    picture[:8, :8], picture[:8, 8:16] = 0, 255
    plain = decode(encoded(picture, encoding))
    assert plain.dtype == np.uint8
    assert difference(plain, picture if plain.ndim == 3 else as_grey(picture)) < 2.5
    assert (plain.ndim == 2) == (encoding in ("mono8", "mono16", "8UC1", "16UC1"))
    for padding, big_endian in [(1, False), (6, True), (0, True), (64, False)]:
        message = encoded(picture, encoding, padding=padding, big_endian=big_endian)
        assert np.array_equal(decode(message), plain)


@pytest.mark.parametrize("encoding", ["bgr8", "mono8"])
def test_plain_frames_are_not_copied(encoding):
    message = encoded(PICTURE, encoding, padding=5)
    assert np.shares_memory(decode(message), np.frombuffer(message.data, np.uint8))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"step": 320}, "a row needs 480 bytes"),
        ({"height": 121}, "needs 58080 bytes, not 57600"),
        ({"height": 119}, "needs 57120 bytes, not 57600"),
        ({"data": b""}, "not 0"),
        ({"width": 0}, "from 4 to 8192"),
        ({"width": 2**32 - 1}, "from 4 to 8192"),
        ({"encoding": "32FC1"}, "'32FC1' is not one of"),
        ({"encoding": "yuyv", "width": 159}, "odd side"),
    ],
)
def test_a_malformed_frame_is_refused_with_the_reason(change, reason):
    with pytest.raises(ValueError, match=reason):
        decode(SimpleNamespace(**vars(encoded(PICTURE, "rgb8")) | change))


@given(st.sampled_from(ENCODINGS), st.integers(0, 9), st.integers(0, 9), st.integers(0, 80))
def test_any_geometry_gives_a_frame_or_a_reason(encoding, width, height, step):
    for rows in (height, height * 3 // 2):
        fields = {"width": width, "height": height, "step": step, "data": bytes(rows * step)}
        try:
            image = decode(SimpleNamespace(encoding=encoding, is_bigendian=0, **fields))
        except ValueError as error:
            assert f"{width}x{height}" in str(error)
        else:
            assert image.shape[:2] == (height, width)


@pytest.mark.parametrize(
    ("stored", "extension", "text", "expected"),
    [
        (PICTURE, ".jpg", "jpeg", PICTURE),
        (PICTURE, ".jpg", "rgb8; jpeg compressed bgr8", PICTURE),
        (PICTURE[:, :, ::-1], ".jpg", "rgb8; jpeg compressed rgb8", PICTURE),
        (PICTURE, ".png", "", PICTURE),
        (cv2.cvtColor(PICTURE, cv2.COLOR_BGR2BGRA), ".png", "png", PICTURE),
        (GREY, ".jpg", "mono8; jpeg compressed ", GREY),
        (
            np.frombuffer(encoded(PICTURE, "bayer_grbg8").data, np.uint8).reshape(GREY.shape),
            ".png",
            "bayer_grbg8; png compressed ",
            PICTURE,
        ),
        (GREY + np.uint16(7000), ".png", "png", decode(raw(GREY + np.uint16(7000), "mono16"))),
    ],
)
def test_compressed_frames(stored, extension, text, expected):
    assert difference(decode(compressed(stored, extension, text)), expected) < 2.5


def test_only_a_whole_jpeg_gives_its_size_undecoded():
    image = np.zeros((24, 40), np.uint8)
    jpeg = compressed(image, ".jpg", "jpeg")
    assert jpeg_size(jpeg) == (40, 24)
    assert jpeg_size(compressed(image, ".png", "png")) is jpeg_size(raw(image, "mono8")) is None
    with pytest.raises(ValueError, match="cut short"):
        jpeg_size(SimpleNamespace(format="jpeg", data=jpeg.data[:-4]))


def test_bad_compressed_frames_are_refused():
    jpeg, png = (compressed(PICTURE, extension, "").data for extension in (".jpg", ".png"))
    size = jpeg.index(b"\xff\xc0") + 5
    for data, text, reason in [
        (b"", "jpeg", "neither JPEG nor PNG"),
        (jpeg[:30], "jpeg", "header is damaged"),
        (jpeg[: len(jpeg) // 2], "jpeg", "cut short"),
        (png[: len(png) // 2], "png", "damaged"),
        (jpeg[:size] + struct.pack(">HH", 30000, 20000) + jpeg[size + 4 :], "", "20000x30000"),
        (png[:16] + struct.pack(">II", 30000, 20000) + png[24:], "", "30000x20000"),
        (bytes(12) + png, "16UC1; compressedDepth png", "compressedDepth"),
    ]:
        with pytest.raises(ValueError, match=reason):
            decode(SimpleNamespace(format=text, data=data))


@pytest.mark.parametrize(("dtype", "encoding"), [(np.uint16, "16UC1"), (np.float32, "32FC1")])
def test_depth_keeps_its_values(dtype, encoding):
    values = (GREY * 7.25).astype(dtype)
    depth = decode_depth(raw(values, encoding, padding=3, big_endian=True))
    assert depth.dtype == dtype
    assert np.array_equal(depth, values)


def test_a_picture_is_not_depth():
    with pytest.raises(ValueError, match="'bgr8' is not one of 16UC1"):
        decode_depth(raw(PICTURE, "bgr8"))
