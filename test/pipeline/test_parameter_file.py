import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensor_tracker_ros.pipeline.parameter_file import MAX_BYTES, addresses, load_settings
from tensor_tracker_ros.pipeline.settings import Settings

ROOT = Path(__file__).parents[2]
CLEAN = """\
/**:
  ros__parameters:
    tracker: ct
    lost_timeout: 10.0
    use_sim_time: true
    nanotrack:
      weights: here
"""
EXPECTED = Settings({"tracker": "ct", "lost_timeout": 10.0, "nanotrack.weights": "here"}).values
HABITS = [
    lambda text: text.replace("10.0", "10"),
    lambda text: text.replace("10.0", "1e1"),
    lambda text: text.replace("/**:", "tensor_tracker:"),
    lambda text: text.replace("/**:", "/front/tensor_tracker:"),
    lambda text: text.replace("/**:", "my_tracker:"),
    lambda text: text.replace("nanotrack:\n      weights", "nanotrack.weights"),
    lambda text: text.replace(" ct", ' "ct"  # café'),
    lambda text: text + "    tensor:\n      # nothing for now\n",
    lambda text: text.replace("tracker: ", "tracker:\xa0"),
    lambda text: text.replace("  ", "\t"),
    lambda text: text.replace("\n", " \n\n"),
    lambda text: "---\n" + text.rstrip(),
    lambda text: text.replace("\n", "\r\n"),
    lambda text: "\ufeff" + text,
]


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    file = tmp_path_factory.mktemp("parameters") / "mine.yaml"

    def load_text(text):
        file.write_bytes(text.encode())
        return load_settings(file).values

    return load_text


@given(st.sets(st.integers(0, len(HABITS) - 1)))
def test_a_file_as_people_save_it_equals_a_clean_one(load, habits):
    text = CLEAN
    for index in sorted(habits):
        text = HABITS[index](text)
    assert load(text) == EXPECTED


def test_other_nodes_may_share_the_file(load):
    assert load("amcl:\n  ros__parameters:\n    alpha1: 0.2\n" + CLEAN) == EXPECTED


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("lost_timeout", "lost_timout", "line 4: unknown parameter 'lost_timout'.*'lost_timeout'"),
        ("weights", "weigths", "line 7: .*did you mean 'nanotrack.weights'"),
        ("10.0", "-1", "line 4: lost_timeout must be from"),
        ("10.0", "10,5", "line 4: lost_timeout must be a number"),
        ("10.0", "", "line 4: lost_timeout has no value"),
        ("    tracker", "\ttracker", "line 3: indent with spaces"),
        (CLEAN, "# nothing", "no parameters"),
        ("10.0", "!!python/name:os.getcwd", "line 4"),
        ("lost_timeout: 10.0", "tracker: fct", "line 4: tracker is set twice"),
        ("    lost_timeout", "     lost_timeout", "line 4"),
        ("ros__parameters", "ros_parameters", "line 3: .*ros__parameters"),
        ("/**:\n", "/**: &self\n  again: *self\n", "line 1"),
        ("/**:", "a/tensor_tracker:\n  ros__parameters:\nb/tensor_tracker:", "several nodes"),
        ("/**:", "a:\n  ros__parameters:\nb:", "none of its sections"),
        ("ct", "[" * 2000, "nested too deeply"),
        ("ct", "#" * MAX_BYTES, "at most 1,000,000 bytes"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_named_with_its_file(load, old, new, message):
    with pytest.raises(ValueError, match=f"mine.yaml: .*{message}"):
        load(CLEAN.replace(old, new, 1))


@pytest.mark.parametrize(
    ("key", "reaches"),
    [
        ("/**", True),
        ("/**/tensor_tracker", True),
        ("/*/tensor_tracker", True),
        ("front/tensor_tracker", True),
        ("/*", False),
        ("tensor_tracker", False),
        ("/front/tensor_traker", False),
    ],
)
def test_which_sections_reach_a_node_in_a_namespace(tmp_path, key, reaches):
    file = tmp_path / "mine.yaml"
    file.write_text(CLEAN.replace("/**", key))
    assert addresses(file, "/front/tensor_tracker") == reaches


def test_a_missing_file_is_named():
    with pytest.raises(ValueError, match=r"cannot read nowhere\.yaml"):
        load_settings("nowhere.yaml")


@pytest.mark.parametrize("name", ["follow", "surveillance", "gao2013", "wang2016"])
def test_the_shipped_files_load(name):
    assert load_settings(ROOT / "config" / f"{name}.yaml").values


def test_the_reference_file_holds_the_defaults():
    assert load_settings(ROOT / "config" / "tracker.yaml").values == Settings().values


def test_the_reference_file_and_page_are_up_to_date():
    command = [sys.executable, ROOT / "scripts" / "write-parameters", "--check"]
    check = subprocess.run(command, capture_output=True, text=True, check=False)
    assert check.returncode == 0, check.stderr
