"""How the commands take SIGTERM, SIGHUP and Ctrl-C."""

import signal

import pytest

from pacenv._signals import Terminated, raising_terminated, uninterrupted


def test_a_second_signal_does_not_break_into_the_cleaning_up():
    cleaned = []
    with pytest.raises(Terminated, match="SIGHUP"), raising_terminated():
        try:
            signal.raise_signal(signal.SIGHUP)
        finally:
            signal.raise_signal(signal.SIGTERM)
            cleaned.append(True)
    assert cleaned
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_waits_for_a_save(number):
    saved = []
    with pytest.raises(KeyboardInterrupt), raising_terminated(), uninterrupted():
        signal.raise_signal(number)
        saved.append(True)
    assert saved


def test_nohup_is_respected():
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        with raising_terminated():
            assert signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    finally:
        signal.signal(signal.SIGHUP, before)
