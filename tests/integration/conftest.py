import os
import subprocess
import sys
from pathlib import Path

import pytest
import torch

EXAMPLES = Path(__file__).parents[2] / "examples"

# New network and process namespaces: only loopback can be reached, and no process is left behind.
ISOLATED = [
    *("unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"),
    *("sh", "-c", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', "sh"),
]


@pytest.fixture(autouse=True, scope="session")
def one_torch_thread():
    """More threads only slow such short runs down on a busy machine."""
    torch.set_num_threads(1)


@pytest.fixture
def run_python(tmp_path):
    """Runs Python in a temporary directory, and returns what it printed."""

    def run(*arguments, isolated=False):
        if isolated and sys.platform != "linux":
            pytest.skip("network namespaces need Linux")
        command = [*(ISOLATED if isolated else ()), sys.executable, *map(str, arguments)]
        variables = os.environ | {"OMP_NUM_THREADS": "1"}
        done = subprocess.run(
            command, cwd=tmp_path, env=variables, capture_output=True, text=True, timeout=600
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture
def run_example(run_python):
    return lambda name, *arguments, **options: run_python(EXAMPLES / name, *arguments, **options)
