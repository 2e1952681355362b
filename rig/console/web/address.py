"""Where a page is served: the address that the user typed, and the socket that listens there."""

import ipaddress
import re
import socket
from dataclasses import dataclass

import psutil

from rig.errors import Refused

LOOPBACK = "127.0.0.1"
_ADDRESS = re.compile(r"(?P<host>[\w.-]*|\[[\da-fA-F:.]+\])(:(?P<port>[0-9]{1,5}))?")
_REMEDY = "Give a port, such as 8080, or 0.0.0.0 to let a phone on your network connect."


@dataclass(frozen=True, slots=True)
class Listener:
    """A listening socket, and the names by which a browser may reach it."""

    socket: socket.socket
    hosts: tuple[str, ...]  # the first is the one to print
    is_local: bool  # only this computer can connect

    @property
    def origin(self) -> str:
        host = self.hosts[0]
        return f"http://{f'[{host}]' if ':' in host else host}:{self.socket.getsockname()[1]}"


def listen(address: str) -> Listener:
    """Listen at HOST, PORT or HOST:PORT. By default the host is loopback, and the port is free."""
    parts = _ADDRESS.fullmatch(f":{address}" if address.isdigit() else address)
    if parts is None or (port := int(parts["port"] or 0)) > 0xFFFF:
        raise Refused(f"`{address}` is no address to serve a page at.", _REMEDY)
    host = parts["host"].strip("[]").lower() or LOOPBACK
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listening = socket.create_server((host, port), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).split(" (")[0]
        raise Refused(f"No page can be served at {address}: {cause}.", _REMEDY) from None
    # Connections inherit this. Without it, a short message can wait 40 ms for the next one.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    bound = ipaddress.ip_address(listening.getsockname()[0])
    if bound.is_unspecified:
        name = socket.gethostname().lower()
        hosts = (*_own_addresses(family), "localhost", name, f"{name}.local")
    else:
        hosts = (host, str(bound), "localhost")
    return Listener(listening, hosts, bound.is_loopback)


def _own_addresses(family: socket.AddressFamily) -> list[str]:
    """This computer's addresses, with those that a phone is likeliest to reach first."""
    states = psutil.net_if_stats()
    found = [
        (ipaddress.ip_address(each.address.split("%")[0]), card)
        for card, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == family and card in states and states[card].isup
    ]
    virtual = ("docker", "br-", "virbr", "veth", "vmnet", "vethernet", "tun", "utun")
    found.sort(
        key=lambda each: (
            each[0].is_loopback,
            each[0].is_link_local,
            each[1].lower().startswith(virtual),
        )
    )
    return [str(address) for address, _ in found]
