"""`tf.train.Server`."""

from __future__ import annotations

from tfcompat.adapters.wrapping import subclass


def server_class(original: type) -> type:
    """The job of a local server was called `local`, and programs place ops on it by that name."""

    def create_local_server(config: object = None, start: bool = True) -> object:
        return original({"local": ["localhost:0"]}, protocol="grpc", config=config, start=start)

    return subclass(original, create_local_server=staticmethod(create_local_server))
