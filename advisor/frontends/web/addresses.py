"""Host names, origins, paths and proxies, spelled as requests spell them."""

import re
from ipaddress import ip_address, ip_network

from advisor.errors import AdvisorError

_ORIGIN = re.compile(r"(https?)://([\w.-]+|\[[\da-f:]+\])(?::(\d{1,5}))?/?")
_USUAL_PORTS = {"http": "80", "https": "443"}
_OWN_PATHS = ("/api", "/docs", "/health")


def host_without_port(authority: str) -> str:
    """Return the host name or address without its port, in lower case.

    >>> [host_without_port(given) for given in ("Example.org:8000", "[::1]:80", "::1")]
    ['example.org', '::1', '::1']
    """
    bare = authority if is_address(authority) else re.sub(r":\d+$", "", authority)
    return bare.strip("[]").lower()


def served_host(given: str) -> str:
    """Return the host of a name that is to be served, which may be given as a URL.

    >>> served_host("https://Advisor.example:8443/chat")
    'advisor.example'
    """
    return host_without_port(given.rpartition("://")[2].partition("/")[0])


def is_address(host: str) -> bool:
    """Return whether a host is an IP address, and not a name."""
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def checked_origin(given: str) -> str:
    """Return an origin as browsers send it, or raise `AdvisorError` if it is none.

    >>> checked_origin("https://Shop.example:443/")
    'https://shop.example'
    """
    match = _ORIGIN.fullmatch(given.lower())
    if not match or not given.isascii() or int(match[3] or 0) > 65_535:
        raise AdvisorError(
            f'"{given}" is not an origin. Name each site in full and in ASCII, with no path or '
            "wildcard, as in https://shop.example or http://localhost:3000."
        )
    scheme, host, port = match.groups()
    return f"{scheme}://{host}" + (f":{port}" if port not in (None, _USUAL_PORTS[scheme]) else "")


def checked_root_path(given: str) -> str:
    """Return a valid root path with a slash before it and none after, or "" for the root.

    >>> checked_root_path("shop/advisor/"), checked_root_path("/")
    ('/shop/advisor', '')
    """
    path = f"/{given.strip('/')}".rstrip("/")
    if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", path, re.ASCII) or path in _OWN_PATHS:
        raise AdvisorError(
            f'"{given}" cannot be the root path. Give one such as /advisor, which is not among '
            f"the server's own: {', '.join(_OWN_PATHS)}."
        )
    return path


def checked_proxy(given: str) -> str:
    """Return a proxy's IP address, network or "*", or raise `AdvisorError` for anything else."""
    if given == "*" or is_address(given):
        return given
    try:
        return str(ip_network(given, strict=False))
    except ValueError:
        raise AdvisorError(
            f'"{given}" cannot name a proxy. Give an IP address, a network such as 10.0.0.0/8, '
            'or "*" if nothing but the proxy can reach this server.'
        ) from None
