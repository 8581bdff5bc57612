from tensor_tracker_ros import Status, create_tracker
from tensor_tracker_ros.media.scene import FRAMES, Scene


def test_the_default_tracker_loses_the_balloon_behind_the_rock_and_finds_it_again():
    scene, tracker = Scene(), create_tracker()
    tracker.init(scene.frame(0), scene.box(0))
    results = [tracker.update(image) for image in scene]
    seen = [index for index in range(FRAMES) if results[index].status == Status.TRACKING]
    assert {*range(130), *range(230, FRAMES)} <= set(seen)
    assert not set(range(172, 182)) & set(seen)
    assert all(results[index].box.iou(scene.box(index)) > 0.3 for index in seen)
