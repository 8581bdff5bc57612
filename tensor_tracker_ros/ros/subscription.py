"""A subscription that fits whatever publishes on its topic."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rclpy.subscription import SubscriptionEventCallbacks


def type_name(message_type: type) -> str:
    """The name under which the ROS graph lists a message class."""
    return f"{message_type.__module__.partition('.')[0]}/msg/{message_type.__name__}"


class MatchedSubscription:
    """Reliable unless a publisher is best-effort, because no fixed choice works.

    A reliable subscriber gets nothing from a best-effort camera, and a best-effort one loses most
    large frames of a reliable camera. Of several `types` it takes the one being published. With
    `latched` it also asks for the message that a transient-local publisher has kept.
    """

    def __init__(
        self,
        node: Node,
        types: Sequence[type],
        topic: str,
        callback: Callable[[Any], None],
        depth: int,
        *,
        latched: bool = False,
    ) -> None:
        self._node, self._types, self._callback = node, types, callback
        self._name, self._depth, self._latched = topic, depth, latched
        self.topic = node.resolve_topic_name(topic)
        self.lost = 0
        """Messages that the middleware knows to have gone missing on their way."""
        self.publishers: list[Any] = []
        self._subscription: Any = None
        self._fit: tuple[type, bool, bool] = (types[0], True, False)
        self.match()

    @property
    def reliable(self) -> bool:
        return self._fit[1]

    def match(self) -> None:
        """Look at the publishers, and subscribe afresh if they need it."""
        self.publishers = self._node.get_publishers_info_by_topic(self.topic)
        fit = self._best_fit()
        if self._subscription is not None and fit == self._fit:
            return
        self.close()
        message_type, reliable, latched = self._fit = fit
        qos = QoSProfile(depth=self._depth)
        if not reliable:
            qos.reliability = ReliabilityPolicy.BEST_EFFORT
        if latched:
            qos.durability = DurabilityPolicy.TRANSIENT_LOCAL
        events = SubscriptionEventCallbacks(message_lost=self._on_lost, use_default_callbacks=False)
        self._subscription = self._node.create_subscription(
            message_type, self._name, self._callback, qos, event_callbacks=events
        )

    def waiting(self) -> Iterator[Any]:
        """Take the messages that have arrived, which the executor would hand over one a turn."""
        handle = self._subscription.handle
        for _ in range(self._depth):
            with handle:
                taken = handle.take_message(self._fit[0], False)
            if taken is None:
                return
            yield taken[0]

    def close(self) -> None:
        if self._subscription is not None:
            self._node.destroy_subscription(self._subscription)
            self._subscription = None

    def _best_fit(self) -> tuple[type, bool, bool]:
        for message_type in self._types:
            name = type_name(message_type)
            offers = [info.qos_profile for info in self.publishers if info.topic_type == name]
            if offers:
                reliable = all(qos.reliability != ReliabilityPolicy.BEST_EFFORT for qos in offers)
                kept = all(qos.durability == DurabilityPolicy.TRANSIENT_LOCAL for qos in offers)
                return message_type, reliable, self._latched and reliable and kept
        return self._fit

    def _on_lost(self, event: Any) -> None:
        self.lost += event.total_count_change
