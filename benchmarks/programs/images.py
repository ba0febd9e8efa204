"""Image pipelines as programs for TensorFlow 1.13 write them."""

import glob
import os

import numpy as np
import tensorflow as tf


def _picture(state, height, width):
    """Smooth shapes with some grain, which compress about as well as a photograph."""
    rows, columns = np.ogrid[:height, :width]
    waves = [
        np.sin(rows / state.uniform(9, 60)) * np.cos(columns / state.uniform(9, 60)) for _ in "rgb"
    ]
    return 110 + 90 * np.stack(waves, -1) + state.randint(0, 30, (height, width, 1))


def _write_examples(path, images):
    with tf.python_io.TFRecordWriter(path) as writer:
        for number, image in enumerate(images):
            example = tf.train.Example()
            example.features.feature["image"].bytes_list.value.append(image)
            example.features.feature["label"].int64_list.value.append(number % 10)
            writer.write(example.SerializeToString())


def make_data():
    state = np.random.RandomState(0)
    state.randint(0, 256, (6000, 1 + 3 * 32 * 32)).astype(np.uint8).tofile("thumbnails.bin")
    _write_examples("digits.tfr", [state.bytes(28 * 28) for _ in range(10000)])
    os.makedirs("snapshots", exist_ok=True)
    with tf.Graph().as_default(), tf.Session() as sess:
        pixels = tf.placeholder(tf.uint8, [None, None, 3])
        jpeg, png = tf.image.encode_jpeg(pixels, quality=90), tf.image.encode_png(pixels)
        sizes = state.randint(330, 520, (80, 2))
        photos = [sess.run(jpeg, {pixels: _picture(state, *size)}) for size in sizes]
        icons = [sess.run(png, {pixels: _picture(state, 32, 32)}) for _ in range(500)]
    for number, photo in enumerate(photos):
        with open(f"snapshots/{number}.jpg", "wb") as file:
            file.write(photo)
    _write_examples("snapshots.tfr", photos)
    _write_examples("icons.tfr", icons * 8)


def _parse(record):
    features = {
        "image": tf.FixedLenFeature([], tf.string),
        "label": tf.FixedLenFeature([], tf.int64),
    }
    parsed = tf.parse_single_example(record, features)
    return parsed["image"], parsed["label"]


def _read(path):
    return _parse(tf.TFRecordReader().read(tf.train.string_input_producer([path])).value)


def _snapshot():
    names = sorted(glob.glob("snapshots/*.jpg"))
    name, label = tf.train.slice_input_producer([names, list(range(len(names)))])
    return tf.image.decode_jpeg(tf.read_file(name), channels=3), label


def _draw(dataset):
    return dataset.prefetch(1).make_one_shot_iterator().get_next()


def _thumbnail(record):
    data = tf.decode_raw(record, tf.uint8)
    planes = tf.reshape(tf.strided_slice(data, [1], [3073]), [3, 32, 32])
    return tf.cast(tf.transpose(planes, [1, 2, 0]), tf.float32), tf.cast(data[0], tf.int32)


def _shift_and_flip(image):
    image = tf.random_crop(tf.image.resize_image_with_crop_or_pad(image, 40, 40), [32, 32, 3])
    return tf.image.random_flip_left_right(image)


def distorted_thumbnails(threads=8):
    files = tf.train.string_input_producer(["thumbnails.bin"])
    image, label = _thumbnail(tf.FixedLengthRecordReader(3073).read(files).value)
    image = tf.image.random_flip_left_right(tf.random_crop(image, [26, 26, 3]))
    image = tf.image.random_contrast(tf.image.random_brightness(image, 50), 0.5, 1.5)
    image = tf.image.per_image_standardization(image)
    return tf.train.shuffle_batch([image, label], 100, 2300, 2000, threads), 100, None


def repeatable_thumbnails():
    tf.set_random_seed(7)
    return distorted_thumbnails(threads=1)


def thumbnail_dataset():
    def prepare(record):
        image, label = _thumbnail(record)
        return tf.image.per_image_standardization(_shift_and_flip(image)), label

    records = tf.data.FixedLengthRecordDataset("thumbnails.bin", 3073).shuffle(2000).repeat()
    return _draw(records.map(prepare, 4).batch(128)), 128, None


def turned_digits():
    data, label = _read("digits.tfr")
    image = tf.reshape(tf.decode_raw(data, tf.uint8), [28, 28, 1])
    image = tf.image.convert_image_dtype(image, tf.float32)
    image = tf.image.rot90(image, tf.random_uniform([], 0, 4, tf.int32))
    image = tf.random_crop(tf.pad(image, [[2, 2], [2, 2], [0, 0]], "REFLECT"), [28, 28, 1])
    return tf.train.shuffle_batch([image, label], 64, 2000, 1000, 2), 64, None


def icon_records():
    data, label = _read("icons.tfr")
    image = tf.image.convert_image_dtype(tf.image.decode_png(data, 3), tf.float32)
    image = (_shift_and_flip(image) - [0.49, 0.48, 0.45]) / [0.25, 0.24, 0.26]
    return tf.train.shuffle_batch([image, label], 64, 2000, 1000, 4), 64, None


def icon_dataset():
    def prepare(record):
        data, label = _parse(record)
        image = tf.reshape(tf.image.decode_image(data, 3), [32, 32, 3])
        return _shift_and_flip(tf.to_float(image) / 127.5 - 1), label

    records = tf.data.TFRecordDataset("icons.tfr").repeat()
    return _draw(records.map(prepare, 4).batch(64)), 64, None


def cropped_photos():
    image, label = _snapshot()
    image = tf.image.resize_image_with_crop_or_pad(image, 160, 160)
    image = tf.image.per_image_standardization(image)
    return tf.train.batch([image, label], 32, num_threads=4, capacity=200), 32, None


def resized_photos():
    image, label = _snapshot()
    image = tf.image.resize_images(image, [128, 128]) / 127.5 - 1
    return tf.train.batch([image, label], 32, capacity=200), 32, None


def _scaled_and_centred(image):
    shape = tf.to_float(tf.shape(image)[:2])
    scale = tf.cond(shape[0] > shape[1], lambda: 256 / shape[1], lambda: 256 / shape[0])
    image = tf.image.resize_images(image, tf.to_int32(shape * scale))
    image = tf.image.random_flip_left_right(tf.random_crop(image, [224, 224, 3]))
    planes = [plane - mean for plane, mean in zip(tf.split(image, 3, 2), [123.7, 116.8, 103.9])]
    return tf.concat(planes, 2)


def scaled_photos():
    image, label = _snapshot()
    batch = tf.train.batch([_scaled_and_centred(image), label], 32, num_threads=4, capacity=160)
    return batch, 32, None


def scaled_photo_dataset():
    def prepare(record):
        data, label = _parse(record)
        return _scaled_and_centred(tf.image.decode_jpeg(data, 3)), label

    records = tf.data.TFRecordDataset("snapshots.tfr").repeat()
    return _draw(records.map(prepare, 4).batch(32)), 32, None


def resized_photo_dataset():
    def prepare(name):
        image = tf.image.decode_jpeg(tf.read_file(name), 3)
        return tf.image.resize_images(image, [224, 224]) / 255

    names = tf.data.Dataset.from_tensor_slices(sorted(glob.glob("snapshots/*.jpg")))
    return _draw(names.repeat().map(prepare, 4).batch(32)), 32, None


def _one_of(image, ways):
    from tensorflow.python.ops import control_flow_ops

    chosen = tf.random_uniform([], 0, len(ways), tf.int32)
    results = [
        way(control_flow_ops.switch(image, tf.equal(chosen, at))[1]) for at, way in enumerate(ways)
    ]
    return control_flow_ops.merge(results)[0]


def distorted_photos():
    data, label = _read("snapshots.tfr")
    image = tf.image.convert_image_dtype(tf.image.decode_jpeg(data, 3), tf.float32)
    begin, size, _ = tf.image.sample_distorted_bounding_box(
        tf.shape(image), [[[0.0, 0, 1, 1]]], area_range=(0.05, 1), max_attempts=100
    )
    image = tf.slice(image, begin, size)
    image.set_shape([None, None, 3])
    resizes = [lambda x, way=way: tf.image.resize_images(x, [224, 224], way) for way in range(4)]
    image = tf.image.random_flip_left_right(_one_of(image, resizes))
    colourings = [
        lambda x: tf.image.random_saturation(tf.image.random_brightness(x, 0.1), 0.5, 1.5),
        lambda x: tf.image.random_brightness(tf.image.random_saturation(x, 0.5, 1.5), 0.1),
    ]
    image = (tf.clip_by_value(_one_of(image, colourings), 0, 1) - 0.5) * 2
    return tf.train.batch([image, label], 32, num_threads=4, capacity=160), 32, None


def paired_halves():
    names = tf.train.string_input_producer(sorted(glob.glob("snapshots/*.jpg")))
    image = tf.image.decode_jpeg(tf.WholeFileReader().read(names).value)
    image = tf.image.convert_image_dtype(image, tf.float32)
    image.set_shape([None, None, 3])
    middle = tf.shape(image)[1] // 2

    def vary(half):
        half = tf.image.random_flip_left_right(half * 2 - 1, seed=11)
        half = tf.image.resize_images(half, [143, 143], tf.image.ResizeMethod.AREA)
        top, left = tf.unstack(tf.to_int32(tf.random_uniform([2], 0, 16, seed=11)))
        return tf.image.crop_to_bounding_box(half, top, left, 128, 128)

    return tf.train.batch([vary(image[:, :middle]), vary(image[:, middle:])], 4), 4, None


WORKLOADS = [
    distorted_thumbnails,
    repeatable_thumbnails,
    thumbnail_dataset,
    turned_digits,
    icon_records,
    icon_dataset,
    cropped_photos,
    resized_photos,
    scaled_photos,
    scaled_photo_dataset,
    resized_photo_dataset,
    distorted_photos,
    paired_halves,
]
