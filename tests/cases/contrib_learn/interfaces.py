"""A model is Evaluable and Trainable once it has their methods."""
import tensorflow as tf

learn = tf.contrib.learn


class Counter(learn.Evaluable, learn.Trainable):
    model_dir = "counter"

    def __init__(self):
        super(Counter, self).__init__()
        self.steps = 0

    def fit(self, steps=None):
        self.steps += steps
        return self

    def evaluate(self):
        return {"global_step": self.steps}


model = Counter()
print(isinstance(model, learn.Trainable), model.fit(steps=3).evaluate())
