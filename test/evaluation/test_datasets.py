import numpy as np
import pytest

from tensor_tracker_ros.evaluation.datasets import load_dataset

from ..media import clips

BOX = "11,21,30,40\n"


def build(root, files):
    """Text files from strings, and numbered empty images from ranges."""
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            (root / name).write_text(content)
        else:
            for number in content:
                (root / name.format(number)).touch()
    return root


def loaded(root, **choice):
    return {clip.name: clip for clip in load_dataset(root, **choice).sequences}


def span(clip):
    return int(clip.source[clip.skipped].stem), int(clip.source[-1].stem)


def absent(clip):
    return np.flatnonzero(np.isnan(clip.truth[:, 0])).tolist()


def test_otb(tmp_path):
    files = {
        "David/img/{:04}.jpg": range(1, 771),
        "David/groundtruth_rect.txt": BOX * 471,
        "Football1/img/{:04}.jpg": range(1, 82),
        "Football1/groundtruth_rect.txt": BOX * 74,
        "BlurCar1/img/{:04}.jpg": range(247, 250),
        "BlurCar1/groundtruth_rect.txt": "11\t21\t30\t40\n11 21 30 40\n0,0,0,0\n",
        "Jogging/img/{:04}.jpg": range(1, 3),
        "Jogging/groundtruth_rect.1.txt": BOX * 2,
        "Jogging/groundtruth_rect.2.txt": BOX * 2,
        "Human4/img/{:04}.jpg": range(1, 3),
        "Human4/groundtruth_rect.1.txt": "",
        "Human4/groundtruth_rect.2.txt": BOX * 2,
        "__MACOSX/David/groundtruth_rect.txt": "junk",
    }
    found = loaded(build(tmp_path, files))
    assert {name: span(clip) for name, clip in found.items()} == {
        "BlurCar1": (247, 249),
        "David": (300, 770),
        "Football1": (1, 74),
        "Human4-2": (1, 2),
        "Jogging-1": (1, 2),
        "Jogging-2": (1, 2),
    }
    assert found["David"].truth[0].tolist() == [10, 20, 30, 40]
    assert absent(found["BlurCar1"]) == [2]
    assert list(loaded(tmp_path / "David")) == ["David"]


def test_uav123(tmp_path):
    files = {
        "data_seq/UAV123/car1/{:06}.jpg": range(1, 10),
        "data_seq/UAV123/car1_s/{:06}.jpg": range(1, 3),
        "data_seq/UAV123_10fps/bird1/{:06}.jpg": range(1, 262),
        "anno/UAV123/car1_1.txt": BOX * 3,
        "anno/UAV123/car1_2.txt": BOX + "NaN,NaN,NaN,NaN\n" * 3,
        "anno/UAV123/car1_3.txt": BOX * 4,
        "anno/UAV123/car1_s.txt": BOX * 2,
        "anno/UAV123/att/car1_1.txt": "1,0,0,1",
        "anno/UAV20L/car1.txt": BOX * 9,
        "anno/UAV20L/car1_s.txt": BOX * 2,
        "anno/UAV123_10fps/bird1_2.txt": BOX * 3,
    }
    found = loaded(build(tmp_path, files))
    assert {name: span(clip) for name, clip in found.items()} == {
        "car1_1": (1, 3),
        "car1_2": (3, 6),
        "car1_3": (6, 9),
        "car1": (1, 9),
        "UAV123/car1_s": (1, 2),
        "UAV20L/car1_s": (1, 2),
        "bird1_2": (259, 261),
    }
    assert absent(found["car1_2"]) == [1, 2, 3]
    assert found["bird1_2"].stamps[1] == 0.1
    assert list(loaded(tmp_path, suites=["UAV123_10fps"])) == ["bird1_2"]


def test_got10k(tmp_path):
    files = {
        "val/list.txt": "GOT-10k_Val_000001",
        "val/GOT-10k_Val_000001/{:08}.jpg": range(1, 5),
        "val/GOT-10k_Val_000001/groundtruth.txt": "11.0000,21.0000,30.0000,40.0000\n" * 4,
        "val/GOT-10k_Val_000001/absence.label": "0\n1\n0\n0\n",
        "val/GOT-10k_Val_000001/cover.label": "8\n8\n0\n1\n",
        "test/GOT-10k_Test_000001/{:08}.jpg": range(1, 5),
        "test/GOT-10k_Test_000001/groundtruth.txt": BOX,
    }
    dataset = load_dataset(build(tmp_path, files))
    assert dataset.suites == {"val": {"GOT-10k_Val_000001": 4}}
    assert absent(dataset.sequences[0]) == [1, 2]
    assert dataset.sequences[0].stamps[1] == 0.1
    with pytest.raises(ValueError, match="test split has only its first boxes"):
        load_dataset(tmp_path / "test")


def test_lasot(tmp_path):
    files = {"testing_set.txt": "lion-5\n"}
    for name in ("lion/lion-5", "lion/lion-10"):
        files[f"{name}/img/{{:08}}.jpg"] = range(1, 7)
        files[f"{name}/groundtruth.txt"] = BOX * 4 + "1,1,-1,-1\n"
        files[f"{name}/full_occlusion.txt"] = "0,1,0,0,0"
        files[f"{name}/out_of_view.txt"] = "0,0,1,0,0"
    assert list(loaded(build(tmp_path, files))) == ["lion-5", "lion-10"]
    (clip,) = loaded(tmp_path, suites=["testing_set"]).values()
    assert (clip.name, span(clip), absent(clip)) == ("lion-5", (1, 5), [1, 2, 4])
    assert clip.truth[0].tolist() == [10, 20, 30, 40]


def test_vot(tmp_path):
    files = {
        "sequences/list.txt": "old\nnew\n",
        "sequences/old/{:08}.jpg": range(1, 3),
        "sequences/old/groundtruth.txt": "10,20,40,20,40,60,10,60\n" * 2,
        "sequences/new/color/{:08}.jpg": range(1, 4),
        "sequences/new/groundtruth.txt": "m10,20,30,40,0,1200\n0\nm0,0,0,0,0\n",
        "sequences/new/sequence": "channels.color=color/%08d.jpg\nfps=25\n",
    }
    found = loaded(build(tmp_path, files))
    assert found["old"].truth[0].tolist() == found["new"].truth[0].tolist() == [10, 20, 30, 40]
    assert (absent(found["new"]), found["new"].stamps[1]) == ([1, 2], 0.04)


@pytest.mark.parametrize(
    "index",
    [
        "name,suites,fps,suite_frames\na,x y,10,y:4\nb,x,30,\n",
        "sep=;\nOur clips, by site\n\nName;Suites;FPS;Suite frames\na;x y;10,0;y:4\nb;x;29,97;\n",
    ],
    ids=["clean", "from a spreadsheet"],
)
def test_an_index_gives_suites_lengths_and_frame_rates(tmp_path, index):
    for name in "ab":
        clips.write_video(tmp_path / name / "video.mp4", 6)
        clips.write_boxes(tmp_path / name / "groundtruth.txt", clips.boxes(6))
    build(tmp_path, {"index.csv": index})
    assert load_dataset(tmp_path).suites == {"x": {"a": 6, "b": 6}, "y": {"a": 4}}
    assert load_dataset(tmp_path).lengths() == {"a": 6, "b": 6}
    assert load_dataset(tmp_path, ["y"]).lengths() == {"a": 4}
    assert load_dataset(tmp_path, names=["a"]).sequences[0].stamps[1] == 0.1
    with pytest.raises(ValueError, match="unknown suite 'z': choose from x, y"):
        load_dataset(tmp_path, ["z"])


def test_a_video_starts_at_its_first_box(tmp_path):
    video = clips.write_video(tmp_path / "walk.avi", 6)
    clips.write_boxes(tmp_path / "walk.csv", np.r_[np.full((2, 4), np.nan), clips.boxes(6)[2:]])
    for path in (video, tmp_path):
        (clip,) = load_dataset(path).sequences
        assert len(list(clip.frames())) == len(clip.truth) == len(clip.stamps) == 4


@pytest.mark.parametrize("rows", [5, 7])
def test_boxes_and_frames_must_match_in_number(tmp_path, rows):
    video = clips.write_video(tmp_path / "walk.avi", 6)
    with pytest.raises(ValueError, match=f"has {rows} rows, but walk has 6 frames"):
        load_dataset(video, boxes=clips.write_boxes(tmp_path / "b.txt", clips.boxes(rows)))


def test_an_empty_folder_is_explained(tmp_path):
    with pytest.raises(ValueError, match="found no sequences"):
        load_dataset(tmp_path)
