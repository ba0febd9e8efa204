"""The one function of `cgi` that programs used without being web servers."""

import html

__all__ = ["escape"]


def escape(s: str, quote: bool = False) -> str:
    escaped = html.escape(s, quote=False)
    return escaped.replace('"', "&quot;") if quote else escaped
