"""Plays both games with an installed pacenv, and checks what only an installation can show."""

import importlib.metadata
import importlib.resources
import platform
import subprocess
import sys
import sysconfig
from pathlib import Path

import gymnasium as gym
import numpy as np

import pacenv

assert Path(pacenv.__file__).is_relative_to(sysconfig.get_path("platlib")), pacenv.__file__
assert importlib.metadata.version("pacenv") == pacenv.__version__
for name in ("py.typed", "_core.pyi", "agents/report/page.html", "agents/report/style.css"):
    assert importlib.resources.files(pacenv).joinpath(name).is_file(), name
subprocess.run([Path(sysconfig.get_path("scripts"), "pacenv"), "--version"], check=True)

for env_id in ("pacenv:ArcadePacman-v0", "pacenv:Munchkin-v0"):
    envs = gym.make_vec(env_id, num_envs=1024)
    envs.reset(seed=0)
    games_over = 0
    for actions in np.random.default_rng(0).integers(5, size=(1000, 1024)):
        observations, _, terminated, _, info = envs.step(actions)
        games_over += terminated.sum()
    assert observations in envs.observation_space
    assert games_over > 0 < info["score"].max()

if sysconfig.get_config_var("Py_GIL_DISABLED"):
    assert not sys._is_gil_enabled(), "an import has turned the GIL back on"

built = pacenv.build_info()
if platform.machine() == "x86_64" and platform.system() == "Linux":
    has_avx2 = " avx2" in Path("/proc/cpuinfo").read_text()
    assert (built["simd"] != "portable") == has_avx2, built
print(
    f"Python {platform.python_version()}{sys.abiflags}, NumPy {np.__version__},",
    f"Gymnasium {gym.__version__}, {built['compiler']}, {built['simd']}",
)
