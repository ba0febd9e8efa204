"""Protocol buffers and errors, whose real classes programs need, so that no overlay would do."""

from __future__ import annotations

from google.protobuf.descriptor import FieldDescriptor

from tfcompat.backend import parameter_names, private, tf
from tfcompat.core.patching import Patch, When, patches


@patches(When.LEGACY)
def _keep_rpc_options_in_place(patch: Patch) -> None:
    """The message has moved to a file of its own, and generated modules have no overlay."""
    if not hasattr(private.config_pb2, "RPCOptions"):
        patch.set(private.config_pb2, "RPCOptions", type(tf.ConfigProto().rpc_options))


@patches(When.LEGACY)
def _label_proto_fields(patch: Patch) -> None:
    """Protobuf 7 dropped a field's `label`, which `assertProtoEquals` and old code still read."""
    field = tf.GraphDef.DESCRIPTOR.fields[0]

    def label(self: FieldDescriptor) -> int:
        if self.is_repeated:
            return FieldDescriptor.LABEL_REPEATED
        return (
            FieldDescriptor.LABEL_REQUIRED if self.is_required else FieldDescriptor.LABEL_OPTIONAL
        )

    if not hasattr(field, "label"):
        patch.set(type(field), "label", property(label))


@patches(When.LEGACY)
def _accept_error_code(patch: Patch) -> None:
    """`UnknownError` lost a keyword. A subclass would not do: `except` needs the real class."""
    initialise = tf.errors.UnknownError.__init__

    def accept(
        self: Exception, *args: object, error_code: int = tf.errors.UNKNOWN, **kwargs: object
    ) -> None:
        initialise(self, *args, **kwargs)
        vars(self)["_error_code"] = error_code

    if "error_code" not in parameter_names(initialise):
        patch.set(tf.errors.UnknownError, "__init__", accept)
