import pytest

from tensor_tracker_ros.evaluation.entrant import parse_entrants


def test_specs_carry_typed_options():
    ours, peer = parse_entrants("wmil_fct:long_term=False,seed=3:coast_time=1e-1, csrt")
    assert ours.options == {"long_term": False, "seed": 3, "coast_time": 0.1}
    assert list(ours.seeds(2)) == [3, 4]
    assert (peer.label, peer.options, list(peer.seeds(5))) == ("csrt", {"long_term": False}, [0])


def test_a_spec_overrides_the_parameter_file_and_a_peer_stays_bare(tmp_path):
    file = tmp_path / "a.yaml"
    file.write_text("/**:\n  ros__parameters:\n    coast_time: 2\n    seed: 5\n")
    ours, bare, layered = parse_entrants("wmil_fct:seed=1,kcf,kcf:long_term=true", file)
    assert (ours.options["coast_time"], ours.options["seed"]) == (2, 1)
    assert (bare.options["long_term"], layered.options["long_term"]) == (False, True)
    (named,) = parse_entrants(f"wmil_fct:params={file}:label=paper")
    assert (named.label, named.options["seed"]) == ("paper", 5)


@pytest.mark.parametrize(
    ("specs", "message"),
    [
        ("cstr", "did you mean 'csrt'"),
        ("wmil_fct:long_trem=false", "did you mean 'long_term'"),
        ("wmil_fct:seed=many", "seed must be a number"),
        ("kcf,kcf", "two trackers are called"),
        (" , ", "at least one"),
    ],
)
def test_a_bad_spec_is_explained(specs, message):
    with pytest.raises(ValueError, match=message):
        parse_entrants(specs)
