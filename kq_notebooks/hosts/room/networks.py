"""Under which addresses other devices might reach this computer."""

import re
import socket
from ipaddress import ip_address

import psutil

_NOT_THE_SCHOOLS = re.compile(
    r"(?i)docker|veth|br-|vbox|virtual|vmnet|vmware|wsl|tun|tap|vpn|wg|tailscale|bluetooth"
)


def addresses() -> list[tuple[str, str]]:
    """Each after its adapter's name, the likeliest first. Nothing is sent to find them."""
    is_up = {name: status.isup for name, status in psutil.net_if_stats().items()}
    found = [
        (adapter, each.address)
        for adapter, its in psutil.net_if_addrs().items()
        for each in its
        if each.family == socket.AF_INET
        and is_up.get(adapter, True)
        and not ip_address(each.address).is_loopback
    ]
    return sorted(found, key=lambda each: _doubts(*each))


def _doubts(adapter: str, ip: str) -> tuple[bool, bool, bool]:
    return ip_address(ip).is_link_local, bool(_NOT_THE_SCHOOLS.search(adapter)), not ip_address(ip).is_private
