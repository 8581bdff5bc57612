"""CameraInfo's fields, without ROS."""

from types import SimpleNamespace

SIZE = (640, 480)
FOCAL = 500.0


def camera_info(roi=(0, 0, 0, 0), **fields):
    """A 640x480 pinhole whose axis passes through the box coordinates (320, 240)."""
    plain = {
        "width": SIZE[0],
        "height": SIZE[1],
        "k": [FOCAL, 0.0, 319.5, 0.0, FOCAL, 239.5, 0.0, 0.0, 1.0],
        "p": [FOCAL, 0.0, 319.5, 0.0, 0.0, FOCAL, 239.5, 0.0, 0.0, 0.0, 1.0, 0.0],
        "d": [],
        "distortion_model": "plumb_bob",
        "binning_x": 0,
        "binning_y": 0,
    }
    region = dict(zip(("x_offset", "y_offset", "width", "height"), roi, strict=True))
    return SimpleNamespace(roi=SimpleNamespace(**region), **plain | fields)
