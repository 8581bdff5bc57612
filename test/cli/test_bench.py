import csv
import json
from html.parser import HTMLParser

import pytest

from tensor_tracker_ros.evaluation.tables import HEADINGS

from ..media import clips

NAME = '=1+1 <b id="x">$a_$'


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text.append(data.strip())


@pytest.fixture
def video(tmp_path):
    clips.write_boxes(tmp_path / f"{NAME}.csv", clips.boxes(10))
    return clips.write_video(tmp_path / f"{NAME}.avi", 10)


def test_every_output_has_the_same_scores_and_keeps_names_as_text(command, video, tmp_path):
    paths = [tmp_path / f"out.{kind}" for kind in ("json", "csv", "html")]
    outputs = (f"--output={path}" for path in paths)
    trackers = f"kcf,csrt:label={NAME}"
    code, out, _ = command("bench", video, "--trackers", trackers, "--per-sequence", *outputs)
    assert code == 0

    kcf, csrt = json.loads(paths[0].read_text())["suites"][NAME].values()
    assert (csrt["success"], csrt["ghost"]) == (1, None)
    assert kcf["speed_ratios"][NAME] == pytest.approx(csrt["mean_ms"] / kcf["mean_ms"])
    assert f"{csrt['auc']:.3f}" in out

    row = list(csv.DictReader(paths[1].read_text().splitlines()))[1]
    assert row["suite"] == row["tracker"] == row["sequence"] == f"'{NAME}"
    assert float(row["auc"]) == pytest.approx(csrt["auc"], abs=1e-6)

    page = Page(paths[2].read_text(encoding="utf-8"))
    assert {NAME, f"{csrt['auc']:.3f}"} <= set(page.text)
    assert all(heading in page.text[page.text.index("Metrics") :] for heading in HEADINGS[:-2])
    assert not any(tag == "script" or fields.get("id") == "x" for tag, fields in page.tags)
    links = [fields[key] for _, fields in page.tags for key in ("src", "href") if key in fields]
    assert sorted(link[:5] for link in links) == ["#s0", *["data:"] * 4]
    assert [tag for tag, _ in page.tags].count("svg") == 2


def test_the_parameter_file_names_the_tracker(command, video, tmp_path):
    (tmp_path / "p.yaml").write_text("/**:\n  ros__parameters:\n    tracker: kcf\n")
    assert "\nkcf " in command("bench", video, "--params", tmp_path / "p.yaml")[1]


@pytest.mark.parametrize(
    ("output", "message"),
    [(f"{NAME}.csv", "is an input"), ("a.pdf", "must end in"), ("no/a.html", "no folder")],
)
def test_a_bad_output_is_refused_before_the_run(command, video, tmp_path, output, message):
    labels = video.with_suffix(".csv").read_bytes()
    code, out, error = command("bench", video, "--trackers=kcf", "--output", tmp_path / output)
    assert (code, out) == (1, "")
    assert message in error
    assert video.with_suffix(".csv").read_bytes() == labels


def test_a_tracker_that_fails_is_reported_with_the_rest(command, video, tmp_path):
    clips.write_boxes(video.with_suffix(".csv"), clips.boxes(10) / 100)
    code, _, error = command("bench", video, "--trackers=kcf", "-o", tmp_path / "a.html")
    assert code == 1
    assert "kcf failed on" in error
    assert "below the minimum" in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_a_bag_is_refused_as_one_and_not_for_its_length(command, video, tmp_path):
    (tmp_path / "run").mkdir()
    (tmp_path / "run" / "run_0.mcap").touch()
    code, _, error = command("bench", tmp_path / "run", "--boxes", video.with_suffix(".csv"))
    assert code == 1
    assert "neither a video nor a folder of images" in error
