"""Timing. It knows nothing of pacenv, so other libraries are timed by the same code."""

import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

type Meter = Callable[[float], float]
"""Measures for about that many seconds, and returns one sample."""

ROUNDS = 9

clock: Callable[[], float] = time.perf_counter
"""What every Rate reads. On a busy machine, `time.process_time` is steadier."""


class Rate:
    """A meter of the work done per second by calling a function on one input after another."""

    def __init__(
        self, function: Callable[[Any], object], inputs: Iterator[Any], work_per_call: int
    ) -> None:
        self._function = function
        self._inputs = inputs
        self._work_per_call = work_per_call
        self._result: object = None

    def __call__(self, seconds: float) -> float:
        function, result = self._function, self._result
        self._result = None
        calls, burst, began = 0, 1, clock()
        while True:
            # As in a training loop, each result is kept until the next has been made.
            for argument in islice(self._inputs, burst):
                result = function(argument)
            calls += burst
            elapsed = clock() - began
            if elapsed >= seconds:
                self._result = result
                return calls * self._work_per_call / elapsed
            # Bursts grow, because reading the clock costs a tenth of the shortest calls.
            burst = calls // 8 + 1


def samples(meters: Sequence[Meter], seconds: float, rounds: int = ROUNDS) -> list[list[float]]:
    """Samples each meter once a round, for that long in all, and returns a list for each meter.

    The meters run alternately, so that all meet the same noise. An extra first round fills the
    caches and does not count.
    """
    rows = [[meter(seconds / rounds) for meter in meters] for _ in range(rounds + 1)]
    return [list(column) for column in zip(*rows[1:], strict=True)]


def medians(meters: Sequence[Meter], seconds: float, rounds: int = ROUNDS) -> list[float]:
    """The median of each meter's `samples`."""
    return [statistics.median(column) for column in samples(meters, seconds, rounds)]
