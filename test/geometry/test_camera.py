import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensor_tracker_ros.geometry.camera import Camera
from tensor_tracker_ros.geometry.location import Unmeasurable
from tensor_tracker_ros.media.bag import Bag, deserialize

from .cameras import camera_info

LENSES = {
    "plumb_bob": [-0.32, 0.12, 0.002, -0.003, -0.015],
    "rational_polynomial": [0.6, -2.7, 0.001, -0.0004, 1.6, 0.48, -2.5, 1.5],
    "equidistant": [-0.01, 0.04, -0.03, 0.005],
}


@pytest.mark.parametrize("model", LENSES)
@given(x=st.floats(-0.7, 0.7), y=st.floats(-0.5, 0.5), binning=st.sampled_from([1, 2, 4]))
def test_a_ray_undoes_opencvs_projection(model, x, y, binning):
    lens = {"distortion_model": model, "d": LENSES[model]}
    info = camera_info((40, 24, 400, 320), binning_x=binning, binning_y=2, **lens)
    project = cv2.fisheye.projectPoints if model == "equidistant" else cv2.projectPoints
    point, still = np.array([[[x, y, 1.0]]]), np.zeros(3)
    u, v = project(point, still, still, np.reshape(info.k, (3, 3)), np.array(info.d))[0].ravel()
    camera = Camera.from_info(info, rectified=False)
    assert camera.size == (400 // binning, 160)
    ray = camera.ray((u + 0.5 - 40) / binning, (v + 0.5 - 24) / 2)
    assert ray == pytest.approx(point.ravel() / np.linalg.norm(point), abs=1e-5)


def test_a_fisheye_sees_beyond_a_right_angle():
    camera = Camera.from_info(camera_info(distortion_model="equidistant"), rectified=False)
    assert camera.ray(320 + 500 * 1.7, 240) == pytest.approx((np.sin(1.7), 0, np.cos(1.7)))


def test_a_rectified_image_uses_the_projection_matrix_alone():
    info = camera_info(d=LENSES["plumb_bob"])
    info.p[0] = 250.0
    assert Camera.from_info(info, rectified=True).ray(570, 240) == pytest.approx(
        (0.5**0.5, 0, 0.5**0.5)
    )


def test_no_ray_is_given_where_the_calibration_folds_back():
    camera = Camera.from_info(camera_info(d=[-0.6, 0, 0, 0, 0]), rectified=False)
    with pytest.raises(Unmeasurable, match="calibrated"):
        camera.ray(639, 479)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"k": [0.0] * 9}, "no calibration"),
        ({"d": [float("nan")] * 5}, "no calibration"),
        ({"d": [0.1], "distortion_model": "double_sphere"}, "'double_sphere' is not one of"),
        ({"d": [0.1] * 14}, "too many coefficients"),
    ],
)
def test_a_useless_calibration_is_refused(fields, reason):
    with pytest.raises(Unmeasurable, match=reason):
        Camera.from_info(camera_info(**fields), rectified=False)


def test_a_recorded_calibration(data):
    with Bag(data / "bags" / "roboto_tiny_svo.bag") as bag:
        names = [name for name, topic in bag.topics.items() if topic.type.endswith("CameraInfo")]
        info = deserialize(next(iter(bag.messages(names))))
    assert Camera.from_info(info, rectified=False).size == (info.width, info.height)
