"""Prints the tables of docs/node-performance.md."""

import argparse
import itertools
import os
from statistics import median
from time import perf_counter

from tensor_tracker_interfaces.srv import StartTracking

from ..harness import ROOT, NodeProcess, Ros, start_request
from .against_python import TABLES
from .load import balloon, crowd, csrt, pinned, play, tracking
from .soak import SOAK_PARAMETERS, soak

PROFILE = ROOT / "config" / "fastdds_large_images.xml"
PROFILE_VARIABLES = ("FASTRTPS_DEFAULT_PROFILES_FILE", "FASTDDS_DEFAULT_PROFILES_FILE")


def timing(run, name):
    return median(float(s.values[f"{name}_ms"]) for s in run.statuses if f"{name}_ms" in s.values)


def overhead(ros, parameters, options):
    for size, target in (((640, 480), 0.3), ((1920, 1080), 1)):
        footage = balloon(*size)
        with tracking(ros, footage, parameters) as node:
            run = play(node, footage, options.seconds)
        figure = f"{timing(run, 'overhead'):.2f} ms; tracker {timing(run, 'tracker'):.2f} ms"
        yield "Overhead at {}x{}".format(*size), f"≤ {target} ms", figure


def latency(ros, parameters, options):
    footage = balloon(640, 480)
    with tracking(ros, footage, parameters) as node:
        ours = median(play(node, footage, options.seconds).latencies)
    with csrt(ros, footage) as node:
        peer = median(play(node, footage, options.seconds).latencies)
    figure = f"{ours / peer:.2f}: {ours * 1e3:.1f} ms against {peer * 1e3:.1f} ms"
    yield "Latency against a minimal CSRT node", "≤ 0.25", figure


def throughput(ros, parameters, options):
    for name, footage in (("1080p, one target", balloon(1920, 1080)), ("16 targets", crowd())):
        with tracking(ros, footage, parameters) as node:
            run = play(node, footage, 2 * options.seconds)
        figure = f"{run.delivered:.1%}; {run.seen:.1%} of tracks TRACKING"
        yield f"Frames processed at 30 Hz: {name}", "≥ 99%", figure


def start(ros, parameters, options):
    def seconds_to_ready():
        began = perf_counter()
        with pinned(ros, parameters) as node:
            node.ready()
            return perf_counter() - began

    yield (
        "Start to ready, warm cache",
        "≤ 3 s",
        f"{median(seconds_to_ready() for _ in range(3)):.2f} s",
    )


def reply(ros, parameters, options):
    footage, waits, frames = crowd(), [], itertools.count()

    def restart_a_target():
        # Asked just after a frame, when the node has the most work before it.
        if next(frames) % 10 == 0:
            asked, first = perf_counter(), node.stamp
            future = client.call_async(start_request(footage.boxes[0], "extra", stamp=first))
            future.add_done_callback(
                lambda done: waits.append((perf_counter() - asked, done.result().success))
            )

    with tracking(ros, footage, parameters) as node:
        client = ros.node.create_client(StartTracking, node.resolve("~/start_tracking"))
        node.wait(client.service_is_ready)
        play(node, footage, options.seconds, restart_a_target)
    assert all(success for _, success in waits)
    seconds = [wait for wait, _ in waits]
    figure = f"median {median(seconds) * 1e3:.0f} ms, longest {max(seconds) * 1e3:.0f} ms"
    yield "Reply to a start, 16 targets running", "≤ 50 ms", figure


def memory(ros, parameters, options):
    with pinned(ros, SOAK_PARAMETERS | parameters) as node:
        readings, peak, status = soak(node, options.frames)
    settled = readings[len(readings) // 10 :]
    figure = (
        f"no crash; private {min(settled):.0f} to {max(settled):.0f} MB "
        f"({max(settled) / min(settled) - 1:.1%}); peak resident {peak:.0f} MB"
    )
    name = f"{status.count('processed'):,} frames and {status.count('malformed'):,} bad ones"
    yield name, "flat within 5%, under 400 MB", figure


ROWS = {row.__name__: row for row in (overhead, latency, throughput, start, reply, memory)}


def print_table(rows):
    for number, cells in enumerate(rows):
        print(f"| {' | '.join(cells)} |", flush=True)
        if not number:
            print("|---" * len(cells) + "|")
    print()


def main():
    parser = argparse.ArgumentParser(prog="scripts/measure-node", description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        help=f"rows ({', '.join(ROWS)}) or further tables ({', '.join(TABLES)}); "
        "by default every row",
    )
    parser.add_argument("--tracker", help="another tracker than the default")
    parser.add_argument("--seconds", type=float, default=8.0, help="length of a timed run")
    parser.add_argument("--frames", type=int, default=100_000, help="length of the memory run")
    options = parser.parse_args()
    if unknown := set(options.names) - {*ROWS, *TABLES}:
        parser.error(f"no row or table is named {', '.join(unknown)}: see --help")
    if options.seconds < 3 or options.frames < 1000:
        parser.error("a run needs at least 3 seconds and 1000 frames")
    parameters = {"tracker": options.tracker} if options.tracker else {}
    os.environ.update(dict.fromkeys(PROFILE_VARIABLES, str(PROFILE)))
    with Ros() as ros:
        for name in PROFILE_VARIABLES:  # The profile is for the camera, which this process plays.
            del ros.env[name]
        with NodeProcess(ros) as node:
            node.ready()  # Fills the kernel cache.
        names = options.names or ROWS
        if rows := [ROWS[name](ros, parameters, options) for name in names if name in ROWS]:
            print_table(itertools.chain([("Measure", "Target", "Result")], *rows))
        for name in names:
            if name in TABLES:
                print_table(TABLES[name](ros, parameters))


if __name__ == "__main__":
    main()
