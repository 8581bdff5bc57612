"""Encodings, QoS, faults of the stream, and what the diagnostics say of them."""

import time

import cv2
import numpy as np
from diagnostic_msgs.msg import DiagnosticStatus
from sensor_msgs.msg import CompressedImage, Image

from tensor_tracker_ros import Status

from ..media.images import ENCODINGS, encoded, raw
from ..pipeline.scenes import HERE, picture, walk
from .harness import SECOND, box_of, image_message, jpeg_message, message_of, nanoseconds, only

SMALL = picture(HERE, size=(160, 140))


def thermal(image, **layout):
    return raw(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY) * np.uint16(2) + 8000, "mono16", **layout)


def follow_a_walk(node, convert):
    path = walk(4, step=(3, 2))
    node.stop()
    node.step(convert(picture(HERE)))
    assert node.start(HERE).success
    track = node.follow(convert(picture(box)) for box in path[1:])[-1]
    assert track.status == Status.TRACKING
    return box_of(track)


def test_every_encoding_gives_the_track_of_the_plain_image(node):
    plain = follow_a_walk(node, lambda image: image)
    padded = follow_a_walk(node, lambda image: message_of(encoded(image, "bgr8", padding=7)))
    assert padded == plain
    for name in ENCODINGS:
        box = follow_a_walk(
            node, lambda image, n=name: message_of(encoded(image, n, padding=4, big_endian=True))
        )
        assert box.iou(plain) > 0.85, name


def test_a_narrow_thermal_range_gives_the_track_of_the_plain_image(node):
    plain = follow_a_walk(node, lambda image: image)
    assert follow_a_walk(node, lambda image: message_of(thermal(image))).iou(plain) > 0.85


def test_compressed_frames_are_read_after_a_change_of_transport(node):
    plain = follow_a_walk(node, lambda image: image)
    assert node.set(image_transport="compressed").successful
    node.camera = node.publisher(CompressedImage, "image/compressed")
    assert follow_a_walk(node, jpeg_message).iou(plain) > 0.85


def test_malformed_frames_are_dropped_and_counted_with_one_warning(node):
    node.step(SMALL)
    node.start(HERE)
    logged = len(node.log)
    for _ in range(3):
        node.send(np.zeros((8, 3840), np.uint8), encoding="rgb8", width=1920)
    node.wait(lambda: "step 3840, but a row needs 5760 bytes" in node.log[logged:])
    node.send(Image())
    node.send(SMALL, encoding="32FC1")
    node.send(np.zeros((4, 8193), np.uint8))
    status = node.diagnosis(until=lambda status: status.count("malformed") == 6)
    assert status.count("processed") == len(node.tracks) == 1
    assert node.log[logged:].count("dropped a frame") == 1
    assert only(node.step(SMALL).tracks).status == Status.TRACKING


def test_a_jpeg_is_decoded_only_for_a_target_or_a_viewer(node):
    whole, damaged = jpeg_message(SMALL), jpeg_message(SMALL)
    damaged.data[damaged.data.tobytes().index(b"\xff\xda") + 4] = 9  # The scan's components.
    assert node.set(image_transport="compressed").successful
    node.camera = node.publisher(CompressedImage, "image/compressed")
    unread = node.step(damaged)
    assert (unread.image_width, unread.image_height) == (160, 140)
    assert "damaged" in node.start(HERE).message

    node.step(whole)
    assert node.start(HERE).success
    node.send(damaged)
    node.diagnosis(until=lambda status: status.count("malformed") == 1)
    assert only(node.step(whole).tracks).status == Status.TRACKING

    node.stop()
    pictures = node.listen(Image, "~/annotated_image")
    node.step(whole)
    assert node.wait(lambda: pictures)[0].width == 160


def test_cameras_of_either_reliability_may_come_and_go(node):
    node.step(SMALL)
    node.start(HERE)
    for reliable, name in ((False, "best effort"), (True, "reliable")):
        node.disconnect(node.camera)
        node.camera = node.publisher(Image, "image", reliable=reliable)
        node.diagnosis(until=lambda status, name=name: status.values["reliability"] == name)
        assert only(node.step(SMALL, node.stamp + SECOND).tracks).status == Status.TRACKING


def test_a_mistyped_topic_brings_a_list_of_those_that_exist(node):
    node.disconnect(node.camera)
    camera = node.ros.node.create_publisher(Image, "/front/image_raw", 1)
    expected = f"nothing publishes {node.resolve('image')}. Image topics that exist: "
    status = node.diagnosis(until=lambda status: expected in status.message)
    assert status.level == DiagnosticStatus.STALE
    assert "/front/image_raw" in status.message
    node.wait(lambda: "/front/image_raw" in node.log, "the warning")
    node.ros.node.destroy_publisher(camera)


def test_a_camera_faster_than_the_tracker_has_old_frames_skipped(node):
    node.step(SMALL)
    node.start(HERE, tracker="mil")
    for _ in range(60):
        last = node.send(SMALL)
        time.sleep(0.002)
    node.tracks_at(last)
    status = node.diagnosis(until=lambda status: status.count("processed") == len(node.tracks))
    assert len(node.tracks) < 40
    assert status.count("skipped") == status.count("received") - len(node.tracks) > 0


def test_a_warning_names_the_cause_when_most_frames_are_unusable(node):
    def flood(status):
        node.step(SMALL)
        for _ in range(3):
            node.send(SMALL, node.stamp)
        return status.level == DiagnosticStatus.WARN

    assert "they repeat one stamp" in node.diagnosis(until=flood).message


def test_replay_processes_every_frame_and_reports_overflow(node):
    node.reset(frame_mode="every").connect()
    node.step(SMALL)
    node.start(HERE, tracker="mil")
    stamps = [node.send(SMALL) for _ in range(20)]
    node.tracks_at(stamps[-1])
    assert [nanoseconds(array.header.stamp) for array in node.tracks[1:]] == stamps

    assert node.set(queue_size=2).successful
    status = node.diagnosis(
        until=lambda status: [node.send(SMALL) for _ in range(20)] and "overflow" in status.message
    )
    assert status.level == DiagnosticStatus.WARN
    assert status.count("overflowed") > 0


def test_large_frames_of_a_reliable_camera_all_arrive(node):
    large = image_message(picture(size=(1920, 1080)))
    assert [node.step(large).image_width for _ in range(5)] == [1920] * 5


def test_the_loss_of_large_best_effort_frames_names_its_cure(node):
    def stream(status):
        for _ in range(10):
            node.send(large)
        node.send(SMALL)
        return "large-image Fast DDS profile" in status.message

    large = image_message(picture(size=(1920, 1080)))
    node.disconnect(node.camera)
    node.camera = node.publisher(Image, "image", reliable=False)
    node.step(SMALL)
    assert node.diagnosis(until=stream).count("lost") > 0
