"""Tell this machine's own addresses from all others, without asking a name server."""

from ipaddress import ip_address
from urllib.parse import urlsplit


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def names_loopback(host_header: str) -> bool:
    """Whether a Host header, such as "[::1]:8000", names this machine."""
    try:
        return "@" not in host_header and is_loopback(urlsplit(f"//{host_header}").hostname or "")
    except ValueError:
        return False
