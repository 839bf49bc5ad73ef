"""Has the Linux kernel keep this process, and all that it starts, off the network."""

import errno
import socket
import sys

from desktop_app.errors import Refusal


def seal() -> None:
    """Cannot be undone. Call it before any model library is imported."""
    if sys.platform != "linux":
        return
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would hold client text
    try:
        import pyseccomp as seccomp

        rules = seccomp.SyscallFilter(seccomp.ALLOW)
        rules.set_attr(seccomp.Attr.CTL_TSYNC, 1)
        denied = seccomp.ERRNO(errno.EACCES)
        # Local sockets stay: the display and the desktop's services use them.
        rules.add_rule(denied, "socket", seccomp.Arg(0, seccomp.NE, socket.AF_UNIX))
        rules.add_rule(denied, "io_uring_setup")  # it can open sockets without the socket call
        rules.load()
    except (OSError, RuntimeError):
        raise Refusal(
            "The network could not be blocked, so Stillroom did not start: install libseccomp2."
        ) from None
