"""An Experiment drives any Evaluable and Trainable object, and exports by a strategy."""
import os

import tensorflow as tf

learn = tf.contrib.learn


class Model(learn.Evaluable, learn.Trainable):
    model_dir, config = "own", learn.RunConfig()

    def fit(self, input_fn, steps, max_steps, monitors):
        print("fit", input_fn, steps, max_steps, len(monitors))

    def evaluate(self, input_fn, steps, metrics, name, checkpoint_path, hooks):
        print("evaluate", input_fn, steps, metrics, name, checkpoint_path, hooks)
        return {"global_step": 20}

    def export_savedmodel(self, folder, serving_input_fn, **options):
        print("export", folder, serving_input_fn, sorted(options.items()))


strategy = learn.make_export_strategy("serve", "head", exports_to_keep=None)
experiment = learn.Experiment(Model(), "train", "eval", {"m": 1}, 20, export_strategies=strategy)
print(experiment.train_and_evaluate(), experiment.eval_metrics)
print(experiment.continuous_train_and_eval(), experiment.test())


def model_fn(features, labels, mode):
    return tf.estimator.EstimatorSpec(
        mode, features["x"] * tf.get_variable("w", []), tf.constant(0.0),
        tf.assign_add(tf.train.get_global_step(), 1))


def serve():
    given = {"x": tf.placeholder(tf.float32, [None])}
    return tf.estimator.export.ServingInputReceiver(given, given)


core = tf.estimator.Estimator(model_fn, "core").train(lambda: {"x": tf.ones([1])}, steps=1)
for name in "1000000001", "1000000002", "7":
    os.makedirs("served/" + name)
newest = learn.make_export_strategy(serve, exports_to_keep=2).export(core, "served")
print(sorted(set(os.listdir("served")) - {os.path.basename(newest).decode()}))
print(tf.saved_model.maybe_saved_model_directory(newest.decode()))

for mistake in [
    learn.Trainable,
    lambda: strategy.export(core, "served"),
    lambda: learn.Experiment(object(), "train", "eval"),
    lambda: learn.Experiment(Model(), "train", "eval", saving_listeners=[]),
    lambda: learn.learn_runner.run(print, run_config=learn.RunConfig(model_dir="own"), hparams={}),
]:
    try:
        mistake()
    except (TypeError, ValueError) as error:
        print(type(error).__name__)
