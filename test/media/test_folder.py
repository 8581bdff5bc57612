from hypothesis import given
from hypothesis import strategies as st

from tensor_tracker_ros.media.folder import image_files, natural_order


@given(st.lists(st.integers(0, 10**12), unique=True), st.integers(0, 8))
def test_names_sort_by_their_numbers(numbers, padding):
    names = {f"cam2_{number:0{padding}}.png": number for number in numbers}
    assert [names[name] for name in sorted(names, key=natural_order)] == sorted(numbers)


def test_only_visible_images_are_listed(tmp_path):
    for name in ("f10.JPG", "f9.png", "._f9.png", "Thumbs.db", "notes.txt"):
        (tmp_path / name).touch()
    assert [path.name for path in image_files(tmp_path)] == ["f9.png", "f10.JPG"]
