"""Meters in processes of their own: for another instruction set, a clean heap, or a second core."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import IO, Any

from pacenv.bench.timing import Meter


def _send(pipe: IO[bytes] | None, message: object) -> None:
    assert pipe is not None
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _receive(child: subprocess.Popen[bytes]) -> Any:
    assert child.stdout is not None
    try:
        answer = pickle.load(child.stdout)
    except EOFError:
        raise ChildProcessError(f"a benchmark's process ended with status {child.wait()}") from None
    if isinstance(answer, Exception):
        raise answer
    return answer


def serve() -> None:
    """The child's side: builds a meter, then answers each request for a sample."""
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # What libraries print is no answer.
    try:
        meter = pickle.load(sys.stdin.buffer)()
        _send(answers, None)
        while True:
            _send(answers, meter(pickle.load(sys.stdin.buffer)))
    except EOFError:
        pass  # The parent has gone.
    except Exception as error:
        _send(answers, error)


@contextmanager
def in_subprocess(
    *builders: Callable[[], Meter], variables: Mapping[str, str] | None = None
) -> Iterator[Meter]:
    """Builds each meter in a new process. They measure at once, and their samples are added up.

    The processes get further environment `variables`, and import from this one's path unless those
    hold a PYTHONPATH.
    """
    command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), **(variables or {})}
    children: list[subprocess.Popen[bytes]] = []

    def total(seconds: float) -> float:
        for child in children:
            _send(child.stdin, seconds)
        return float(sum(_receive(child) for child in children))

    with ExitStack() as stack:
        for builder in builders:
            # In a group of its own, a child does not get Ctrl-C: the parent ends it.
            pipe = subprocess.PIPE
            child = stack.enter_context(
                subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, process_group=0)
            )
            stack.callback(child.kill)
            children.append(child)
            _send(child.stdin, builder)
        for child in children:
            _receive(child)
        yield total
