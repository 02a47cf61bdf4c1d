"""Connects the Ray examples to a cluster, or starts an embedded Ray that keeps to this machine."""

import os
import site
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

import ray


@contextmanager
def ray_session(address: str | None, cpus: int) -> Iterator[None]:
    """Joins the cluster at `address`. Without one, starts a Ray with room for `cpus` actors."""
    with ExitStack() as stack:
        if address is None:
            stack.enter_context(_loopback_only())
            ray.init("local", num_cpus=cpus, include_dashboard=False, _node_ip_address="127.0.0.1")
        else:
            ray.init(address)
        stack.callback(ray.shutdown)
        yield


@contextmanager
def _loopback_only() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as home:
        # Even with usage reporting off, Ray asks the cloud providers' metadata servers where it is
        # running, unless it finds this file in the home directory.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        variables = {
            "HOME": home,
            "PYTHONUSERBASE": site.getuserbase(),  # Workers still find `pip install --user`.
            "RAY_USAGE_STATS_ENABLED": "0",
            # On Linux too, Ray otherwise swaps 127.0.0.1 for the machine's outward address.
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        }
        # This process read the last variable when it imported Ray.
        already_read = patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False)
        with patch.dict(os.environ, variables), already_read:
            yield
