import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tensor_tracker_ros.trackers.features import DIRECTIONS, GRADIENTS, HUES, NOISE, extract


def plain_gradient_channels(image):
    values = image.astype(float)
    gradients = values[1:-1, 2:] - values[1:-1, :-2] + 1j * (values[2:, 1:-1] - values[:-2, 1:-1])
    strongest = (gradients.real**2 + gradients.imag**2).argmax(axis=2)[..., None]
    gradient = np.take_along_axis(gradients, strongest, axis=2)
    turns = np.angle(gradient) / (2 * np.pi) - np.arange(DIRECTIONS) / DIRECTIONS
    votes = np.abs(gradient) * np.maximum(1 - DIRECTIONS * np.abs(turns - turns.round()), 0)
    down, across = (
        np.maximum(
            1 - np.abs((np.arange(1, n - 1) + 0.5) / 4 - 0.5 - np.arange(n // 4)[:, None]), 0
        )
        for n in image.shape[:2]
    )
    signed = np.einsum("iy,jx,yxd->ijd", down, across, votes)
    unsigned = signed[..., :8] + signed[..., 8:]
    energy = np.pad((unsigned**2).sum(axis=2), 1, mode="edge")
    norms = np.sqrt(energy[1:, 1:] + energy[1:, :-1] + energy[:-1, 1:] + energy[:-1, :-1] + NOISE)
    corners = norms[1:, 1:], norms[1:, :-1], norms[:-1, 1:], norms[:-1, :-1]
    both = np.concatenate((signed, unsigned), axis=2)
    return sum(np.minimum(both / norm[..., None], 0.2) for norm in corners) / 2


@given(st.integers(0, 999), st.integers(1, 9), st.integers(1, 9))
def test_gradient_channels_match_the_plain_statement(seed, rows, columns):
    image = np.random.default_rng(seed).integers(0, 256, (4 * rows, 4 * columns, 3), np.uint8)
    cells = extract(image).cells
    np.testing.assert_allclose(cells[..., :GRADIENTS], plain_gradient_channels(image), atol=0.01)


def test_colours_fall_in_different_channels_and_grey_has_no_hue():
    def channels(bgr):
        return extract(np.full((8, 8, 3), bgr, np.uint8)).cells[0, 0, GRADIENTS:]

    colours = (0, 0, 255), (0, 200, 0), (255, 0, 0), (0, 0, 0), (255, 255, 255)
    assert len({channels(bgr).argmax() for bgr in colours}) == len(colours)
    assert channels((128, 128, 128))[:HUES].max() < 1e-3
