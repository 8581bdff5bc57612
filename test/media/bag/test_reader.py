import shutil
import sqlite3
import struct
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tensor_tracker_ros.media.bag import Bag, camera_topics, deserialize, nanoseconds
from tensor_tracker_ros.media.bag.scanned import MCAP_MAGIC

from . import bags

COUNT = 40
NOISE = np.random.default_rng(0).integers(0, 256, (COUNT, 120, 160, 3), np.uint8)
ROWS = [
    ("/image", stamp + bags.DELAY, bags.image(pixels, stamp))
    for pixels, stamp in zip(NOISE, bags.stamps(COUNT), strict=True)
]
KINDS = {
    "mcap": ("MCAP", None),
    "mcap with zstd chunks": ("MCAP", "STORAGE"),
    "mcap in a zstd file": ("MCAP", "FILE"),
    "sqlite": ("SQLITE3", None),
    "sqlite in a zstd file": ("SQLITE3", "FILE"),
    "sqlite with zstd messages": ("SQLITE3", "MESSAGE"),
    "ros1": None,
    "ros1 lz4": "LZ4",
    "ros1 bz2": "BZ2",
}


@pytest.fixture(scope="module", params=KINDS)
def file(request, tmp_path_factory):
    """The one storage file of a bag of each kind."""
    folder, how = tmp_path_factory.mktemp("bags"), KINDS[request.param]
    if request.param.startswith("ros1"):
        return bags.write_ros1(folder / "a.bag", ROWS, how)
    return next(bags.write(folder / "a", ROWS, *how).glob("a.*"))


def read(path):
    """The number of frames, checked to be the first ones and exact, and the problems."""
    with Bag(path) as bag:
        messages = list(bag.messages(bag.topics))
    for message, (topic, time, expected) in zip(messages, ROWS, strict=False):
        image = deserialize(message)
        assert (message.topic, message.time) == (topic, time)
        assert nanoseconds(image.header.stamp) == time - bags.DELAY
        assert image.data.tobytes() == expected.data.tobytes()
    return len(messages), bag.problems


def cut(file, folder, share, padding=b""):
    content = file.read_bytes()
    (folder / file.name).write_bytes(content[: int(share * len(content))] + padding)
    return folder


def test_the_folder_and_the_bare_file_give_every_frame(file):
    assert read(file) == read(file.parent) == (COUNT, [])


def test_a_file_cut_short_gives_its_first_frames_and_says_so(file, tmp_path):
    count, (problem,) = read(cut(file, tmp_path, 0.8))
    assert COUNT * 0.4 <= count < COUNT
    assert "cut short" in problem


@settings(max_examples=4)
@given(share=st.floats(0.001, 0.9))
def test_a_cut_anywhere_gives_true_frames_or_a_plain_error(file, tmp_path_factory, share):
    try:
        assert read(cut(file, tmp_path_factory.mktemp("cut"), share))[1]
    except ValueError as error:
        assert "cannot read" in str(error)


def test_a_ros1_bag_whose_last_chunk_is_still_open(tmp_path):
    content = bytearray(bags.write_ros1(tmp_path / "a.bag", ROWS[:5]).read_bytes())
    index, size = content.index(b"index_pos=") + 10, content.index(b"size=") + 5
    length = 4109 + 4 + int.from_bytes(content[4109:4113], "little")
    content[index : index + 8], content[size : size + 4] = bytes(8), bytes(4)
    content[length : length + 4] = bytes(4)
    (tmp_path / "a.bag.active").write_bytes(content[:-30_000])
    assert read(tmp_path / "a.bag.active")[0] == 4


def test_an_mcap_file_without_indexes_gives_every_message_in_any_order(tmp_path):
    def record(opcode, body):
        return struct.pack("<BQ", opcode, len(body)) + body

    def texts(*values):
        return b"".join(struct.pack("<I", len(value)) + value for value in values)

    records = [
        record(1, texts(b"ros2", b"")),
        record(3, b"\1\0" + texts(b"std_msgs/msg/Empty", b"ros2msg", b"")),
        record(4, b"\1\0\1\0" + texts(b"/a", b"cdr", b"")),
        *(record(5, struct.pack("<HIQQ5x", 1, 0, time, time)) for time in (1, 3, 2, 4)),
        record(15, bytes(4)),
        record(2, bytes(20)),
    ]
    (tmp_path / "a.mcap").write_bytes(MCAP_MAGIC + b"".join(records) + MCAP_MAGIC)
    with Bag(tmp_path / "a.mcap") as bag:
        assert [message.time for message in bag.messages(["/a"])] == [1, 3, 2, 4]
    assert not bag.problems


def test_split_files_are_read_in_natural_order_without_metadata(tmp_path):
    (tmp_path / "split").mkdir()
    for part in range(12):
        folder = bags.write(tmp_path / f"run_{part}", ROWS[part : part + 1])
        shutil.move(folder / f"run_{part}.mcap", tmp_path / "split")
    assert read(tmp_path / "split") == (12, [])
    (tmp_path / "split/metadata.yaml").write_text(
        "rosbag2_bagfile_information: {relative_file_paths: [run_0.mcap, split/run_1.mcap, x.mcap]}"
    )
    assert read(tmp_path / "split") == (2, [f"{tmp_path}/split/x.mcap is missing"])


def test_humble_bags_have_no_definitions(tmp_path):
    file = bags.write(tmp_path / "a", ROWS[:3], "SQLITE3").rename(tmp_path / "50% #1?")
    with closing(sqlite3.connect(next(file.glob("*.db3")))) as database:
        database.executescript(
            "DROP TABLE message_definitions; UPDATE schema SET schema_version = 3;"
        )
    assert read(file) == (3, [])


def test_frames_left_in_a_write_ahead_log_are_read_and_the_bag_is_untouched(tmp_path):
    folder = bags.write(tmp_path / "a", ROWS[:4], "SQLITE3")
    with closing(sqlite3.connect(folder / "a.db3")) as database:
        rows = database.execute("SELECT * FROM messages").fetchall()
        database.executescript("DELETE FROM messages; PRAGMA journal_mode = WAL;")
        with database:
            database.executemany("INSERT INTO messages VALUES (?, ?, ?, ?)", rows)
        left = shutil.copytree(folder, tmp_path / "left")
    before = {path: path.read_bytes() for path in left.iterdir()}
    assert read(left)[0] == 4
    assert {path: path.read_bytes() for path in left.iterdir()} == before


def test_topics_are_chosen_or_listed(tmp_path):
    rows = [
        *bags.camera_rows(1, "/left/image/compressed", bags.png),
        *bags.camera_rows(2, "/right/image"),
        ("/left/camera_info", 1, bags.camera_info(1)),
    ]
    with Bag(bags.write(tmp_path / "a", rows)) as bag:
        with pytest.raises(ValueError, match=r"(?s)several.*/left/image/comp.*/right/image .*2 m"):
            camera_topics(bag)
        with pytest.raises(ValueError, match=r"(?s)no images on /middle.*/right/image"):
            camera_topics(bag, "/middle")
        left = ("/left/image/compressed", "/left/camera_info")
        assert camera_topics(bag, "left/image")[:2] == left
        assert camera_topics(bag, depth="/right/image")[:3] == (*left, "/right/image")


@pytest.mark.parametrize(("content", "message"), [(b"", "is empty"), (b"hello", "is not an MCAP")])
def test_what_is_no_bag_is_refused(tmp_path, content, message):
    (tmp_path / "a.mcap").write_bytes(content)
    with pytest.raises(ValueError, match=message):
        Bag(tmp_path / "a.mcap")
