"""The process that does one of the worker's jobs. It reads the job, and writes a refusal or the result, as pickles."""

import os
import pickle
import signal
import sys
from contextlib import suppress

from rules.refusal import Refusal

SHORT_JOB = 0.5
"""Seconds of processor time before a job gives way to all else. A paste is done by then, however busy the machine."""
MEMORY = 512 * 2**20
TOO_MUCH_MEMORY = (
    "too-much-memory",
    f"That needs more than {MEMORY // 2**20} MB of memory, which is the limit. Split the file.",
)


def _limit_this_process(seconds: int) -> None:
    if sys.platform != "win32":
        import resource

        signal.signal(signal.SIGPROF, lambda *_: os.nice(10))
        signal.setitimer(signal.ITIMER_PROF, SHORT_JOB)
        # macOS may decline the limit.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # The first figure brings SIGXCPU, and the second SIGKILL. A host may have set lower ones already.
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 1))


def _answer() -> bytes:
    try:
        return pickle.dumps((None, pickle.load(sys.stdin.buffer)()))
    except Refusal as error:
        refusal = error.code, str(error)
    except MemoryError:
        refusal = TOO_MUCH_MEMORY
    return pickle.dumps((refusal, None))


if __name__ == "__main__":
    _limit_this_process(int(sys.argv[1]))
    sys.stdout.buffer.write(_answer())
    sys.stdout.buffer.flush()
    # In an ordinary exit Python drops its signal handlers first, and the timer above would then kill the process.
    os._exit(0)
