"""The real node, with a `kcf` that raises on its third frame and a note of late compiling."""

import sys

from numba.core.dispatcher import Dispatcher

from tensor_tracker_ros.ros import runtime
from tensor_tracker_ros.ros.main import main
from tensor_tracker_ros.trackers.catalogue import TRACKERS
from tensor_tracker_ros.trackers.model import Estimate, Model


class Faulty(Model):
    def start(self, image, box):
        self.lives = iter(range(2))

    def locate(self, image, prior):
        return Estimate(prior, 1.0 + 0 * next(self.lives))

    def learn(self, image, box):
        pass


def prepare_and_watch(settings, prepare=runtime.prepare, compile=Dispatcher.compile):
    def noted(kernel, signature):
        print(f"compiled late: {kernel.__name__}{signature}", flush=True)
        return compile(kernel, signature)

    prepare(settings)
    Dispatcher.compile = noted


if __name__ == "__main__":
    TRACKERS["kcf"].models["kcf"] = lambda config, rng: Faulty()
    runtime.prepare = prepare_and_watch
    sys.exit(main())
