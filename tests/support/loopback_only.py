"""Keep a test process from reaching any other machine."""

import sys

CLOSED_PORT = "http://127.0.0.1:9"
_LOOPBACK = {None, "localhost", "127.0.0.1", "::1"}


def refuse_other_hosts():
    sys.addaudithook(_audit)


def _audit(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in _LOOPBACK:
        raise RuntimeError(f"A test tried to reach {host}")
