"""The private objects that `tfcompat compare` wraps. Each has the first home that exists."""

_ROOT = "tensorflow.python."
HOMES = {
    name: [_ROOT + home for home in homes]
    for name, homes in {
        "session": ["client.session:BaseSession"],
        "hooked_session": ["training.monitored_session:_HookedSession"],
        "seeds": ["framework.random_seed:"],
        "op_maker": ["framework.op_def_library:OpDefLibrary", "framework.op_def_library:"],
        "loop": ["ops.control_flow_ops:WhileContext"],
        "looper": ["training.coordinator:LooperThread"],
        "eager_tensor": ["framework.ops:_EagerTensorBase"],
        "files": ["lib.io.file_io:"],
    }.items()
}
