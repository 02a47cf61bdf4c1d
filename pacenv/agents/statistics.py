"""Averages of scores, with confidence intervals."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 2000


class Estimate(NamedTuple):
    """A figure with its 95% confidence interval. One game gives no interval, so both are None."""

    value: float
    low: float | None
    high: float | None

    def __str__(self) -> str:
        interval = "" if self.low is None else f" ({self.low:,.1f} to {self.high:,.1f})"
        return f"{self.value:,.1f}{interval}"


def trimmed_mean(samples: NDArray[Any], trim: float = 0) -> Estimate:
    """The mean without the lowest and the highest `trim` of the samples, by percentile bootstrap.

    A `trim` of 0.25 gives the interquartile mean. The same samples always give the same interval.
    """
    # A resample is drawn as a count of each distinct value, so that it needs no sorting.
    values, counts = np.unique(samples, return_counts=True)
    size = len(samples)

    def mean_of(counts: NDArray[np.int64]) -> float:
        kept = np.diff(counts.cumsum().clip(trim * size, (1 - trim) * size), prepend=trim * size)
        return float((kept * values).sum() / kept.sum())

    if size < 2:
        return Estimate(mean_of(counts), None, None)
    random = np.random.default_rng(0)
    means = [mean_of(random.multinomial(size, counts / size)) for _ in range(RESAMPLES)]
    return Estimate(mean_of(counts), *np.quantile(means, [0.025, 0.975]).tolist())
