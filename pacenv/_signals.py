"""Lets a command end in order when it is told to stop."""

import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType

_REQUESTS_TO_END = (signal.SIGTERM, signal.SIGHUP)


class Terminated(KeyboardInterrupt):
    """SIGTERM or SIGHUP has arrived. Code that saves its work on Ctrl-C does so for this too."""

    def __init__(self, number: int) -> None:
        super().__init__(signal.Signals(number).name)
        self.number = number


@contextmanager
def raising_terminated() -> Iterator[None]:
    """Turns the first SIGTERM or SIGHUP into `Terminated`.

    Later ones are dropped, because a closing terminal sends two, and the second would break into
    the cleaning up.
    """
    raised = False

    def handler(number: int, _frame: FrameType | None) -> None:
        nonlocal raised
        if not raised:
            raised = True
            raise Terminated(number)

    with _handling(_REQUESTS_TO_END, handler):
        yield


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Puts off Ctrl-C, SIGTERM and SIGHUP until a short block has ended."""
    arrived: list[int] = []
    try:
        with _handling((signal.SIGINT, *_REQUESTS_TO_END), lambda n, _frame: arrived.append(n)):
            yield
    finally:
        if arrived:
            signal.raise_signal(arrived[0])


@contextmanager
def _handling(
    numbers: Iterable[int], handler: Callable[[int, FrameType | None], None]
) -> Iterator[None]:
    """Leaves alone a signal that is ignored, as under nohup. Only the main thread gets signals."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in numbers:
                if signal.getsignal(number) not in (signal.SIG_IGN, None):
                    stack.callback(signal.signal, number, signal.signal(number, handler))
        yield
