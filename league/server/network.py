"""This computer's own network addresses, read from its adapters. Nothing is sent anywhere."""

import re
from ipaddress import IPv4Address

import ifaddr
from django.conf import settings

# Virtual machines, containers and VPNs have addresses too, but no phone in the hall is on them.
VIRTUAL_ADAPTER = re.compile(
    r"^(br-|docker|tap|tun|utun|veth|virbr|wg|zt)|hyper-v|tailscale|vbox|virtualbox|vmnet|vpn",
    re.IGNORECASE,
)


def lan_addresses() -> list[str]:
    """The IPv4 addresses that other devices may reach, the likeliest first."""
    if settings.PHONE_ADDRESSES:
        return list(settings.PHONE_ADDRESSES)
    found = [
        (bool(VIRTUAL_ADAPTER.search(adapter.nice_name)), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda pair: (pair[0], not pair[1].is_private))
    usable = [str(ip) for _virtual, ip in found if not (ip.is_loopback or ip.is_link_local)]
    return list(dict.fromkeys(usable))


def url_host(host: str) -> str:
    """The host as a URL or a Host header spells it."""
    return f"[{host}]" if ":" in host else host


def url_of(host: str, port: int) -> str:
    return f"http://{url_host(host)}:{port}/"
