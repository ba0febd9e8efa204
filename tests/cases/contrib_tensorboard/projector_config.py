"""The configuration of the embedding projector."""
import tensorflow as tf
from tensorflow.contrib.tensorboard.plugins import projector

config = tf.contrib.tensorboard.plugins.projector.ProjectorConfig()
embedding = config.embeddings.add(tensor_name="words:0")
embedding.metadata_path = "words.tsv"
embedding.sprite.single_image_dim.extend([28, 28])
config.embeddings.extend([tf.contrib.tensorboard.plugins.projector.EmbeddingInfo(
    tensor_shape=[2, 3], sprite=tf.contrib.tensorboard.plugins.projector.SpriteMetadata(image_path="all.png"))])
tf.contrib.tensorboard.plugins.projector.visualize_embeddings(tf.summary.FileWriter("logs"), config)
print(open("logs/projector_config.pbtxt").read().split(), config.SerializeToString(), projector.DESCRIPTOR.package)
