"""Image pipelines give the same pixels and errors, to the last bit, sped up or not."""

import io
import random

import numpy as np
import pytest
import tensorflow as tf

import tfcompat
from tests.support import per_record
from tests.support.per_record import assert_same, both_ways, read, write

pytestmark = per_record.needs_the_engine
SIDE, COUNT = 12, 36
IMAGE = tf.image


def fraction(n):
    return tf.to_float(n % 7) / 5


def window(x, n, side=SIDE - 3):
    """What `random_crop` does, at a place that follows from the record's number."""
    start = tf.stack([n * 7, n * 13, 0]) % (tf.shape(x) - [side, side, 2])
    return tf.slice(x, start * [1, 1, 0], [side, side, 3])


def fitted(x):
    return IMAGE.resize_image_with_crop_or_pad(x, SIDE, SIDE)


def means_taken(x, order):
    planes = tf.split(x, 3, 2)
    return tf.concat([planes[at] - (at + 0.3) for at in order], 2)


# Each takes a float image of `SIDE` pixels a side and the record's number, and gives another.
ONE_SIZE = {
    "crop": lambda x, n: fitted(window(x, n)),
    "crop to a box": lambda x, n: fitted(IMAGE.crop_to_bounding_box(x, n % 3, n % 5, 9, 7)),
    "crop rows": lambda x, n: fitted(tf.slice(x, [n % 3, 0, 0], [8, SIDE, 3])),
    "crop channels": lambda x, n: x * tf.slice(x, [0, 0, n % 3], [SIDE, SIDE, 1]),
    "crop if it fits": lambda x, n: tf.cond(
        n < 4, lambda: fitted(tf.slice(x, [n, n, 0], [9, 9, 3])), lambda: x
    ),
    "large crop": lambda x, n: window(tf.tile(x, [6, 6, 1]), n, 70)[:SIDE, -SIDE:],
    "centre": lambda x, n: IMAGE.pad_to_bounding_box(IMAGE.central_crop(x, 0.5), 1, 4, SIDE, SIDE),
    "pad": lambda x, n: window(tf.pad(x, [[3, 0], [1, 2], [0, 0]], constant_values=2), n, SIDE),
    "reflect": lambda x, n: window(tf.pad(x, [[3, 1], [2, 4], [0, 0]], "REFLECT"), n, SIDE),
    "mirror": lambda x, n: window(tf.pad(x, [[0, 2], [2, 4], [0, 0]], "SYMMETRIC"), n, SIDE),
    "flip": lambda x, n: tf.cond(n % 2 > 0, lambda: IMAGE.flip_left_right(x), lambda: x),
    "flip all": lambda x, n: tf.reverse(x, [0, -1, 1]),
    "turn": lambda x, n: tf.reshape(IMAGE.rot90(x, n), [SIDE, SIDE, 3]),
    "turn once": lambda x, n: tf.reshape(IMAGE.rot90(x), [SIDE, SIDE, 3]),
    "planes": lambda x, n: tf.to_float(
        tf.transpose(tf.reshape(tf.cast(tf.abs(x) % 200, tf.uint8), [3, SIDE, SIDE]), [1, 2, 0])
    ),
    "brightness": lambda x, n: IMAGE.adjust_brightness(x, fraction(n)),
    "contrast": lambda x, n: IMAGE.adjust_contrast(IMAGE.adjust_contrast(x, fraction(n)), 1.3),
    "colour": lambda x, n: IMAGE.adjust_saturation(IMAGE.adjust_hue(x, 0.2), 0.7),
    "standardise": lambda x, n: IMAGE.per_image_standardization(x),
    "channel means": lambda x, n: (x - [0.3, 0.4, 0.5]) / [[[2.1, 3, 4]]] * x[0, 0],
    "split means": lambda x, n: means_taken(x, [0, 1, 2]),
    "swapped means": lambda x, n: means_taken(x, [2, 1, 0]) + means_taken(x, [1, 0, 2]),
}


def scaled(x, n):
    return IMAGE.resize_images(x, tf.shape(x)[:2] * (n % 3 + 2) // 3 + 1)


def one_of_two(x, n):
    from tensorflow.python.ops.control_flow_ops import merge, switch

    ways = [switch(x, tf.equal(n % 2, way))[1] for way in range(2)]
    return merge([IMAGE.resize_images(x, [9, 9], 2 * way) for way, x in enumerate(ways)])[0]


# Each takes an image of any size and type.
ANY_SIZE = {
    "fit": lambda x, n: IMAGE.resize_image_with_crop_or_pad(x, 21 + n % 4, 18),
    "centre": lambda x, n: IMAGE.central_crop(x, 0.6),
    "to the end": lambda x, n: tf.slice(x, tf.shape(x) * [n % 3, n % 4, 0] // 4, [-1, -1, 3]),
    "floats": lambda x, n: IMAGE.convert_image_dtype(x, tf.float32),
    "arithmetic": lambda x, n: 1 - (tf.to_float(x) - [3, 2, 1]) * fraction(n),
    "saturation": lambda x, n: IMAGE.adjust_saturation(tf.to_float(x), fraction(n)),
    "contrast": lambda x, n: IMAGE.adjust_contrast(tf.to_float(x), fraction(n)),
    "scale": scaled,
    "flip": lambda x, n: IMAGE.flip_up_down(x),
    "maybe flip": lambda x, n: tf.cond(n % 2 > 0, lambda: x[:, ::-1], lambda: x),
    "stack": lambda x, n: tf.concat([x, x], 1),
    "half": lambda x, n: x[:, tf.shape(x)[1] // 2 :],
    "mirror": lambda x, n: tf.pad(x, [[n % 2, 1], [0, 0], [0, 0]], "SYMMETRIC"),
    "own shape": lambda x, n: tf.reshape(x, [tf.shape(x)[1], -1, 3]),
    "less its largest": lambda x, n: tf.reduce_max(x) - x,
    "two crops": lambda x, n: fitted(x) // 2 + fitted(IMAGE.central_crop(x, 0.5)) // 2,
    "selector": one_of_two,
}
DECODERS = [
    lambda data: IMAGE.decode_jpeg(data, 3),
    lambda data: IMAGE.decode_jpeg(data, 3, dct_method="INTEGER_ACCURATE"),
    lambda data: IMAGE.decode_png(data, 3),
    lambda data: with_channels(IMAGE.decode_image(data, 3)),
    lambda data: IMAGE.decode_jpeg(data, 3, ratio=2),
]


def with_channels(x):
    x.set_shape([None, None, 3])
    return x


def example(data, n):
    made = tf.train.Example()
    made.features.feature["data"].bytes_list.value.append(data)
    made.features.feature["n"].int64_list.value.append(n)
    return made.SerializeToString()


def compare(folder, files, compute, is_a_dataset=False):
    path = write(folder / "images.tfr", map(example, files, range(len(files))))
    kinds = {"data": tf.FixedLenFeature([], tf.string), "n": tf.FixedLenFeature([], tf.int64)}

    def parse(record):
        row = tf.parse_single_example(record, kinds)
        return compute(row["data"], tf.to_int32(row["n"]))

    def build():
        if is_a_dataset:
            batches = tf.data.TFRecordDataset(path).map(parse).batch(16)
            return batches.make_one_shot_iterator().get_next
        row = parse(read(path))
        return lambda: tf.train.batch(row, 4, capacity=16, allow_smaller_final_batch=True)

    got, want, said = both_ways(build)
    # TensorFlow optimises the functions of a dataset whatever the session says.
    assert_same(got, want, exactly=not is_a_dataset)
    return want, said


@pytest.fixture(scope="module")
def pictures():
    """Some are smaller than any crop, and some are grey, progressive or PNGs."""
    state, files = np.random.RandomState(0), []
    with tfcompat.graph(), tf.Session() as sess:
        pixels = tf.placeholder(tf.uint8, [None, None, 3])
        ways = [IMAGE.encode_jpeg(pixels), IMAGE.encode_jpeg(pixels, progressive=True)] * 2
        ways += [IMAGE.encode_jpeg(pixels, chroma_downsampling=False), IMAGE.encode_png(pixels)]
        ways += [IMAGE.encode_jpeg(pixels[..., :1])]
        for n in range(COUNT):
            size = state.randint(4, 12 if n % 9 == 8 else 130, 2)
            files.append(sess.run(ways[n % 7], {pixels: state.randint(0, 256, (*size, 3))}))
    return files


def tile(data):
    return tf.to_float(tf.reshape(tf.decode_raw(data, tf.uint8), [SIDE, SIDE, 3])) / 77


@pytest.fixture
def tiles():
    state = np.random.RandomState(0)
    return [state.bytes(SIDE * SIDE * 3) for _ in range(COUNT)]


@pytest.mark.parametrize("is_a_dataset", [False, True])
def test_nothing_runs_once_for_each_tile(is_a_dataset, tiles, tmp_path):
    def compute(data, n):
        return {name: step(tile(data), n) for name, step in ONE_SIZE.items()}

    want, said = compare(tmp_path, tiles, compute, is_a_dataset)
    assert said == ["sped up"]
    assert isinstance(want[-1], dict)


def test_a_crop_that_does_not_fit_is_an_error(tiles, tmp_path):
    want, _ = compare(
        tmp_path, tiles, lambda data, n: [tf.slice(tile(data), [n // 9, 0, 0], [10, 10, 3])]
    )
    assert want[-1] == "InvalidArgumentError"


@pytest.mark.parametrize("seed", range(len(ANY_SIZE)))
def test_random_pipeline(seed, pictures, tmp_path):
    state = random.Random(seed)
    names = [sorted(ANY_SIZE)[seed], *state.sample(sorted(ANY_SIZE), state.randint(0, 2))]
    last_steps = state.sample(sorted(ONE_SIZE), 2)
    print(names, last_steps)

    def compute(data, n):
        x = DECODERS[seed % len(DECODERS)](data)
        for name in names:
            x = with_channels(ANY_SIZE[name](x, n))
        shape, x = tf.shape(x), tf.to_float(fitted(x))
        for name in last_steps:
            x = ONE_SIZE[name](x, n)
        return [x, shape]

    want, said = compare(tmp_path, pictures, compute, is_a_dataset=seed % 4 == 3)
    assert not any(isinstance(each, str) for each in want)
    assert [each.startswith("partly sped up: tf.image.decode_") for each in said] == [True]


@pytest.mark.parametrize("channels", [0, 1, 3])
def test_only_the_crop_is_decoded(channels, pictures, tmp_path, monkeypatch):
    def compute(data, n):
        x = IMAGE.decode_jpeg(data, channels)
        start = tf.shape(x) * [n % 5, n % 6, 0] // 6
        part = tf.slice(x, start, tf.minimum(tf.shape(x) - start, [SIDE, SIDE, 1]))
        return [tf.reshape(fitted(part), [SIDE, SIDE])]

    calls, real = [], tf.image.decode_and_crop_jpeg
    with monkeypatch.context() as patch:
        spy = lambda *args, **kwargs: calls.append(args) or real(*args, **kwargs)  # noqa: E731
        patch.setattr(tfcompat.backend.tf.image, "decode_and_crop_jpeg", spy)
        _, said = compare(tmp_path, pictures * 3, compute)
    assert len(said) == 1
    assert calls


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-200], lambda data: b"", lambda _: b"?" * 99]
)
def test_a_damaged_file_is_an_error_outside_the_crop_too(damage, pictures, tmp_path):
    largest = max(pictures[::7], key=len)
    files = [*pictures[:20], damage(largest), *pictures[20:]]
    want, _ = compare(tmp_path, files, lambda data, n: [fitted(IMAGE.decode_jpeg(data, 3))])
    assert want[-1] == "InvalidArgumentError"


def test_an_image_that_is_only_measured_is_still_decoded(pictures, tmp_path):
    files = [*pictures[:20], max(pictures[::7], key=len)[:-200]]
    want, _ = compare(tmp_path, files, lambda data, n: [tf.shape(IMAGE.decode_jpeg(data, 3))])
    assert want[-1] == "InvalidArgumentError"


def test_raw_pixels_of_their_own_size(tmp_path):
    state = np.random.RandomState(0)
    files = [state.bytes((n + 5) * 9 * 3) for n in range(COUNT)]

    def compute(data, n):
        return [fitted(tf.reshape(tf.decode_raw(data, tf.uint8), [n + 5, 9, 3]))]

    compare(tmp_path, files, compute)


def test_jpegs_that_other_encoders_write(tmp_path):
    image = pytest.importorskip("PIL.Image")
    state, files = np.random.RandomState(0), []
    for n in range(120):
        pixels = state.randint(0, 256, (*state.randint(SIDE, 90, 2), 3), np.uint8)
        file, mode = io.BytesIO(), ["RGB", "RGB", "CMYK", "L"][n % 4]
        options = {"subsampling": n % 3, "progressive": n % 5 == 0, "restart_marker_rows": n % 2}
        image.fromarray(pixels).convert(mode).save(file, "JPEG", **options)
        files.append(file.getvalue())
    _, said = compare(tmp_path, files, lambda data, n: [window(IMAGE.decode_jpeg(data, 3), n)])
    assert len(said) == 1
