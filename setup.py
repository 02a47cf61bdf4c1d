"""Builds the C extension. Everything else is declared in pyproject.toml."""

import sys
import sysconfig
from pathlib import Path

import numpy
from setuptools import Extension, setup

if sys.platform == "win32":
    sys.exit("pacenv needs gcc or clang, and POSIX threads. On Windows, install it under WSL.")

# One abi3 binary serves every Python from 3.14 on. Free-threaded builds have no limited API.
ABI3 = not sysconfig.get_config_var("Py_GIL_DISABLED")
LIMITED_API = [("Py_LIMITED_API", "0x030E0000")] if ABI3 else []


def sources(pattern: str) -> list[str]:
    return sorted(path.as_posix() for path in Path("csrc").rglob(pattern))


setup(
    ext_modules=[
        Extension(
            "pacenv._core",
            sources=sources("*.c"),
            depends=sources("*.h"),
            include_dirs=["csrc", numpy.get_include()],
            # With PACENV_API empty, the extension exports only its init function.
            define_macros=[("PACENV_API", ""), *LIMITED_API],
            py_limited_api=ABI3,
            # No -march: csrc/dispatch compiles the hot code once per instruction set. Fused
            # multiply-adds are off so that every one of them rounds rewards alike.
            extra_compile_args=[
                "-std=gnu11",
                "-O3",
                "-g1",
                "-ffp-contract=off",
                "-fvisibility=hidden",
                "-pthread",
            ],
            extra_link_args=["-pthread"],
        )
    ],
    options={"bdist_wheel": {"py_limited_api": "cp314"}} if ABI3 else {},
)
