"""The lifecycle node and its services."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from lifecycle_msgs.srv import ChangeState
from rclpy.lifecycle import LifecycleNode, LifecycleState, TransitionCallbackReturn

from tensor_tracker_interfaces.srv import StartTracking, StopTracking

from ..pipeline.config import DEFAULT_ID, ProcessConfig, StartConfig, TargetsConfig, parse_box
from ..pipeline.parameter_file import NODE_NAME
from ..pipeline.settings import Settings
from ..pipeline.starts import PATIENCE, Request
from ..pipeline.threads import limit_threads
from . import runtime
from .messages import box_of, nanoseconds
from .outputs import Outputs
from .parameters import Parameters
from .stream import Stream

SUCCESS, FAILURE = TransitionCallbackReturn.SUCCESS, TransitionCallbackReturn.FAILURE


class TrackerNode(LifecycleNode):
    """Configuring compiles the trackers and advertises. Activating subscribes.

    Bad parameters raise ValueError.
    """

    def __init__(self) -> None:
        # Both switches let a misspelt name through to Parameters, which refuses it by name.
        super().__init__(
            NODE_NAME,
            allow_undeclared_parameters=True,
            automatically_declare_parameters_from_overrides=True,
        )
        self._outputs: Outputs | None = None
        self._stream: Stream | None = None
        self._servers: list[Any] = []
        self.parameters = Parameters(self, self._on_settings)
        self._initial_roi = self.parameters.settings[StartConfig].initial_roi
        for service in self.services:
            if service.srv_type is ChangeState:
                service.callback = partial(self._change_state, service.callback)

    def on_configure(self, state: LifecycleState) -> TransitionCallbackReturn:
        return self._attempt("configure", self._advertise)

    def on_activate(self, state: LifecycleState) -> TransitionCallbackReturn:
        return self._attempt("activate", self._subscribe)

    def on_deactivate(self, state: LifecycleState) -> TransitionCallbackReturn:
        return self._attempt("deactivate", self.end_tracks)

    def on_cleanup(self, state: LifecycleState) -> TransitionCallbackReturn:
        return self._attempt("clean up", self._withdraw)

    def on_shutdown(self, state: LifecycleState) -> TransitionCallbackReturn:
        return self._attempt("shut down", self._withdraw)

    def end_tracks(self) -> None:
        """Publish every target as LOST and ended, and stop listening."""
        stream, self._stream = self._stream, None
        if stream is not None:
            stream.close()

    def _attempt(self, name: str, step: Callable[[], None]) -> TransitionCallbackReturn:
        try:
            step()
        except Exception as error:  # rclpy would swallow it without a word.
            self.get_logger().error(f"could not {name}: {type(error).__name__}: {error}")
            return FAILURE
        return SUCCESS

    def _change_state(self, change: Callable[[Any, Any], Any], request: Any, response: Any) -> Any:
        """Refuse a transition that the state does not allow, on which rclpy would end the node."""
        try:
            return change(request, response)
        except RuntimeError as error:
            self.get_logger().warning(f"refused a lifecycle transition: {error}")
            return response

    def _advertise(self) -> None:
        self.get_logger().info("loading the trackers; the first run compiles them, which is slow")
        runtime.prepare(self.parameters.settings)
        self._outputs = Outputs(self)
        self._servers = [
            self.create_service(StartTracking, "~/start_tracking", self._on_start),
            self.create_service(StopTracking, "~/stop_tracking", self._on_stop),
        ]

    def _withdraw(self) -> None:
        self.end_tracks()
        while self._servers:
            self.destroy_service(self._servers.pop())
        if self._outputs is not None:
            self._outputs.close()
            self._outputs = None

    def _subscribe(self) -> None:
        assert self._outputs is not None, "the lifecycle configures before it activates"
        settings = self.parameters.settings
        config = settings[TargetsConfig]
        self._stream = Stream(self, settings, self._outputs)
        # Only once: by a later activation, the box would hold something else.
        roi, self._initial_roi = self._initial_roi, ""
        if roi:
            request = Request(parse_box(roi), config.primary_id)
            self.get_logger().info(self._stream.start(request, math.inf))
        self.get_logger().info(f"ready: {config.tracker} on {self._stream.topic}")

    def _on_settings(self, settings: Settings) -> None:
        limit_threads(settings[ProcessConfig].threads)
        if self._stream is not None:
            self._stream.configure(settings)

    def _on_start(self, request: Any, response: Any) -> Any:
        response.id = request.id or DEFAULT_ID
        wish = Request(box_of(request.roi), request.id, request.tracker, nanoseconds(request.stamp))
        return self._serve(response, lambda stream: stream.start(wish, PATIENCE))

    def _on_stop(self, request: Any, response: Any) -> Any:
        return self._serve(response, lambda stream: stream.stop(request.id))

    def _serve(self, response: Any, act: Callable[[Stream], str]) -> Any:
        try:
            if self._stream is None:
                raise ValueError("the node is not active: activate it first")
            response.message, response.success = act(self._stream), True
            self.get_logger().info(response.message)
        except ValueError as error:
            response.message = str(error)
            self.get_logger().warning(f"refused: {error}")
        return response
