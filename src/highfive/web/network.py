"""Listening, and working out the addresses that phones can reach."""

import errno
import ipaddress
import re
import socket
from urllib.parse import urlsplit

import ifaddr

from highfive.errors import HighFiveError
from highfive.text import quote

EVERYWHERE = ("0.0.0.0", "::")
_USUAL_PORTS = {"http": 80, "https": 443}
_LONGEST_URL = 500
_VIRTUAL = re.compile("docker|br-|bridge|veth|virbr|vmnet|vbox|virtual|tun|wg|tailscale|zt")


def listen(host: str, port: int) -> socket.socket:
    """Open the server's socket, or say which of --host and --port to change."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=both
        )
    except (OSError, UnicodeError, TypeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            advice = (
                f"Port {port} is busy: another program, or another table, has it. "
                f"Stop that, or use --port {port % 65535 + 1}."
            )
        elif code == errno.EACCES:
            advice = f"This account may not use port {port}. Use a --port above 1024."
        else:
            advice = (
                f"Cannot listen on {quote(host)}. --host takes one of this machine's addresses."
            )
        raise HighFiveError(advice) from None
    # asyncio sets this only on sockets made with IPPROTO_TCP. Without it, replies wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def local_address(host: str, port: int) -> str:
    """Where this machine's own browser finds the server."""
    host = "127.0.0.1" if host in EVERYWHERE else host
    return f"http://{_in_url(host)}:{port}"


def public_address(url: str, what: str = "--url") -> str:
    """Check and tidy a tunnel's or a proxy's address. `what` is what a refusal calls it."""
    refusal = HighFiveError(
        f"{what} needs a whole address, such as https://game.example.org, not {quote(url)}."
    )
    try:
        parts = urlsplit(url.strip())
        port = parts.port
    except ValueError:
        raise refusal from None
    if parts.scheme not in _USUAL_PORTS or not parts.hostname:
        raise refusal
    if parts.query or parts.fragment or len(url) > _LONGEST_URL:
        raise refusal
    host = _in_url(parts.hostname)
    if port and port != _USUAL_PORTS[parts.scheme]:
        host += f":{port}"
    return f"{parts.scheme}://{host}{parts.path.rstrip('/')}"


def lan_addresses(host: str, port: int) -> list[str]:
    """The addresses to offer to phones, likeliest first. They are read, never tried."""
    if host not in EVERYWHERE:
        return [local_address(host, port)]
    ranks = {}
    for adapter in ifaddr.get_adapters():
        virtual = bool(_VIRTUAL.search(adapter.nice_name.lower()))
        for ip in (each.ip for each in adapter.ips if isinstance(each.ip, str)):
            address = ipaddress.ip_address(ip)
            if not address.is_loopback:
                home = ip.startswith("192.168.")
                # An address is ranked by its drawbacks, with the worst first.
                ranks[ip] = address.is_link_local, virtual, not address.is_private, not home
    if not ranks:
        return [local_address(host, port)]
    return [local_address(ip, port) for ip in sorted(ranks, key=lambda ip: ranks[ip])]


def _in_url(host: str) -> str:
    """An IPv6 address goes in brackets."""
    return f"[{host}]" if ":" in host else host
