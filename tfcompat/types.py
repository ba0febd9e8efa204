"""Names for TensorFlow's objects, for annotations.

TensorFlow ships no type information, and its classes move between releases. So to mypy most of
these are `Any`. They tell the reader what is meant.
"""

from typing import Any, Callable, Iterable, Mapping, Sequence, Tuple

# In a graph or eager.
Tensor = Any
# A tensor, or what converts to one: a number, a list, an array or a variable.
TensorLike = Any
SparseTensor = Any
Variable = Any
# Tensors or their values, alone or nested in tuples, lists and dictionaries.
Structure = Any
DType = Any
# A `TensorShape`, or a sequence of sizes.
Shape = Any
# A NumPy array or scalar.
Array = Any

# What `compute_gradients` gives: pairs of a gradient and its variable.
Grads = Iterable[Tuple[Tensor, Variable]]
# A function of one tensor, such as an activation.
TensorFn = Callable[[Tensor], Tensor]
# A session's `feed_dict`.
Feeds = Mapping[Tensor, TensorLike]
# The keys of graph collections.
Collections = Sequence[str]

Operation = Any
Graph = Any
Session = Any
# A protocol buffer, such as a `GraphDef` or a `ConfigProto`.
Message = Any
# A `VariableScope` or its name.
Scope = Any

Dataset = Any
# An argument for `Dataset.apply`.
Transformation = Callable[[Dataset], Dataset]
Queue = Any
QueueRunner = Any

# A function from a shape and a dtype to a tensor, or one of TensorFlow's objects that act as one.
Initializer = Any
Optimizer = Any
Layer = Any
Cell = Any
Distribution = Any
Bijector = Any
Estimator = Any
FeatureColumn = Any
# A Keras model.
Model = Any
# A Keras callback.
Callback = Any
# A Keras loss: an object, a function or the name of one.
Loss = Any
# A Keras metric: an object, a function or the name of one.
Metric = Any
# An iterator over a `Dataset`, in a graph or eager.
DatasetIterator = Any
# A `TensorSpec`, or its like for another kind of value.
TypeSpec = Any
# The `attr` of a `NodeDef`: an `AttrValue` for each name.
Attributes = Any
# A pandas `DataFrame` or `Series`.
Frame = Any
# A cell's `state_size` or `output_size`: a number or a `TensorShape`, alone or nested.
Sizes = Any
# True, False, None or `tf.AUTO_REUSE`.
Reuse = Any
# A lookup table.
Table = Any
# A `SessionRunHook`.
Hook = Any
# What turns an estimator's logits into its loss, predictions and metrics.
Head = Any
# A traced function: one of a graph's, or a concrete `tf.function`.
Traced = Any
# What a `model_fn` returns.
EstimatorSpec = Any
# Pillow's `Image`, its `ImageDraw`, and one of its fonts.
Picture = Any
Drawing = Any
Font = Any
# Matplotlib's `Figure` and `Axes`.
Figure = Any
Axes = Any
# A graph of networkx's.
Network = Any
