"""A map keeps a dataset's length, and an eager dataset reports bad settings when it is read."""

import tensorflow as tf

tf.enable_eager_execution()
Dataset, experimental = tf.data.Dataset, tf.data.experimental
squares = Dataset.range(10).map(tf.square)
for dataset in (squares, squares.batch(4), squares.batch(4, True).repeat(3), squares.map(abs, 2)):
    print(int(experimental.cardinality(dataset)))

for make in (lambda: Dataset.range(2, 10, 0), lambda: squares.batch(0), lambda: squares.shuffle(0)):
    dataset = make()
    try:
        print(list(dataset))
    except tf.errors.InvalidArgumentError:
        print("refused when it is read:", dataset.output_types.name)

print(isinstance(experimental.Structure.from_value(tf.constant(1)), experimental.TensorStructure))
print(isinstance(experimental.Structure.from_value(squares), experimental.DatasetStructure))
