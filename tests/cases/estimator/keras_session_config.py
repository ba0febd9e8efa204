"""`model_to_estimator` opens Keras's session with the estimator's settings, unless one is in use."""
import tensorflow as tf

keras = tf.keras
model = keras.Sequential([keras.layers.Dense(1, input_dim=1)])
model.compile("sgd", "mse")
for count in (2, 3):
    config = tf.estimator.RunConfig(session_config=tf.ConfigProto(device_count={"CPU": count}))
    keras.estimator.model_to_estimator(model, config=config)
    print(len([each for each in keras.backend.get_session().list_devices() if each.device_type == "CPU"]))
