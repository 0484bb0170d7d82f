"""The `strew` command, which is also `python -m strew`."""

import os
import signal
import sys

from . import _native
from ._cache import lua_worker


def main() -> int:
    """Puts the process in the state in which the binary would start, and runs the command."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    # Otherwise the first file to be opened would take the place of a closed standard stream.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(descriptor)
    return _native.run_command(["strew", *sys.argv[1:]], lua_worker())


if __name__ == "__main__":
    sys.exit(main())
