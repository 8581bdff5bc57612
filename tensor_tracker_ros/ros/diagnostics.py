"""Rates, timings and the likely cause of trouble, on /diagnostics."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from statistics import median
from time import monotonic

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rclpy.node import Node
from sensor_msgs.msg import CompressedImage, Image

from ..pipeline.targets import Targets
from .camera import Camera
from .subscription import type_name

OK, WARN, STALE = DiagnosticStatus.OK, DiagnosticStatus.WARN, DiagnosticStatus.STALE
PERIOD = 1.0
DISCOVERY_TIME = 3.0
"""Seconds after the start in which silence is no cause for a warning in the log."""
TRANSPORT_ADVICE = (
    "large best-effort images do not fit the default buffers of DDS. Make the camera reliable, or "
    "start it with the large-image Fast DDS profile"
)


class Diagnostics:
    """Sums up each period in one status for the camera and one for the targets."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._publisher = node.create_publisher(DiagnosticArray, "/diagnostics", 10)
        self._began = self._published = monotonic()
        self._camera: Camera | None = None
        self._counted: Counter[str] = Counter()
        self._timings: defaultdict[str, list[float]] = defaultdict(list)

    @property
    def due(self) -> bool:
        return monotonic() - self._published >= PERIOD

    def time(self, **seconds: float) -> None:
        """Note one frame's timings, whose medians are published."""
        for name, value in seconds.items():
            self._timings[name].append(value)

    def publish(self, camera: Camera, targets: Targets, ranging_problem: str) -> None:
        period, self._published = monotonic() - self._published, monotonic()
        counts = camera.counts.copy()
        counts["lost"] = camera.subscription.lost
        recent = counts - self._counted if camera is self._camera else counts
        self._camera, self._counted = camera, counts
        values: dict[str, object] = {
            "topic": camera.subscription.topic,
            "reliability": "reliable" if camera.subscription.reliable else "best effort",
            "received_hz": f"{recent['received'] / period:.1f}",
            "processed_hz": f"{recent['processed'] / period:.1f}",
            **{f"{name}_ms": f"{median(v) * 1e3:.3f}" for name, v in self._timings.items()},
            **{f"frames_{name}": count for name, count in counts.items()},
        }
        self._timings.clear()
        states = {t.id: f"{t.result.status.name} {t.result.confidence:.2f}" for t in targets}
        array = DiagnosticArray()
        array.header.stamp = self._node.get_clock().now().to_msg()
        array.status = [
            self._status("camera", *self._judge_camera(camera, recent), values),
            self._status("targets", *_judge_targets(targets, ranging_problem), states),
        ]
        self._publisher.publish(array)
        self._log(array.status[0], ranging_problem)

    def close(self) -> None:
        self._node.destroy_publisher(self._publisher)

    def _log(self, camera: DiagnosticStatus, ranging_problem: str) -> None:
        logger = self._node.get_logger()
        if camera.level != OK and monotonic() - self._began > DISCOVERY_TIME:
            logger.warning(camera.message, throttle_duration_sec=5.0)
        if ranging_problem:
            logger.warning(f"no position: {ranging_problem}", throttle_duration_sec=10.0)

    def _status(
        self, part: str, level: bytes, message: str, values: Mapping[str, object]
    ) -> DiagnosticStatus:
        name = self._node.get_fully_qualified_name()
        return DiagnosticStatus(
            level=level,
            name=f"{name.lstrip('/')}: {part}",
            message=message,
            hardware_id=name,
            values=[KeyValue(key=key, value=str(value)) for key, value in values.items()],
        )

    def _judge_camera(self, camera: Camera, recent: Counter[str]) -> tuple[bytes, str]:
        silence = monotonic() - camera.last_used
        if silence > camera.config.frame_timeout or not camera.counts["processed"]:
            cause = _cause_of_loss(camera, recent) or self._cause_of_silence(camera)
            return STALE, f"no usable frame for {silence:.1f} s: {cause}"
        if recent["overflowed"]:
            return WARN, f"{recent['overflowed']} frames were dropped: {_overflow(camera)}"
        if 2 * recent["processed"] < recent["received"] + recent["lost"]:
            cause = _cause_of_loss(camera, recent) or "the queue is growing: play more slowly"
            return WARN, f"most frames are not processed: {cause}"
        if self._node.get_parameter("use_sim_time").value and not self._node.count_publishers(
            "/clock"
        ):
            return WARN, "use_sim_time is set and nothing publishes /clock, so no timeout can pass"
        return OK, "frames are arriving"

    def _cause_of_silence(self, camera: Camera) -> str:
        subscription = camera.subscription
        offered = {info.topic_type for info in subscription.publishers}
        wanted = type_name(camera.message_type)
        if not offered:
            return f"nothing publishes {subscription.topic}. {self._image_topics()}"
        if wanted not in offered:
            return (
                f"{subscription.topic} carries {', '.join(sorted(offered))}, not {wanted}. For "
                "CompressedImage, name the topic without /compressed and set "
                "image_transport:=compressed"
            )
        cause = f"the publisher of {subscription.topic} has paused, or its link is down"
        return cause if subscription.reliable else f"{cause}, or {TRANSPORT_ADVICE}"

    def _image_topics(self) -> str:
        kinds = {type_name(Image), type_name(CompressedImage)}
        topics = [
            topic
            for topic, types in self._node.get_topic_names_and_types()
            if kinds & set(types)
            and self._node.count_publishers(topic)
            and not topic.endswith("/annotated_image")
        ]
        if not topics:
            return "No image topic is visible: check the camera's driver and ROS_DOMAIN_ID"
        return f"Image topics that exist: {', '.join(sorted(topics))}"


def _overflow(camera: Camera) -> str:
    size = camera.config.queue_size
    return f"the queue of {size} frames overflowed. Play more slowly, or raise queue_size"


def _cause_of_loss(camera: Camera, recent: Counter[str]) -> str:
    """The commonest fate of the recent frames that were not processed."""
    causes = {
        "lost": "they are lost on the way: "
        + ("the link is too slow" if camera.subscription.reliable else TRANSPORT_ADVICE),
        "malformed": f"they are malformed: {camera.fault}",
        "repeated": "they repeat one stamp, so the camera's clock or driver is stuck",
        "skipped": "the trackers are slower than the camera, so old frames are skipped",
        "overflowed": _overflow(camera),
    }
    commonest = max(causes, key=lambda name: recent[name])
    return causes[commonest] if recent[commonest] else ""


def _judge_targets(targets: Targets, ranging_problem: str) -> tuple[bytes, str]:
    if targets.primary is not None and not targets.primary.seen:
        return WARN, f"the primary target is {targets.primary.result.status.name}"
    if ranging_problem:
        return WARN, f"no position: {ranging_problem}"
    return OK, f"{sum(target.seen for target in targets)} of {len(targets.ids)} targets are seen"
