"""What pip must install for an import, and what it must leave out of an old requirements file."""

from tfcompat.names.rows import spread

# By imported name. A guessed name could be a stranger's package, so only these get a command.
DISTRIBUTIONS = {
    **{name: name.replace("_", "-") for name in """
        Cython boto3 chardet click cloudpickle colorama coloredlogs configargparse dill dlib docopt
        easydict editdistance falcon fire flask ftfy future gensim graphviz gym h5py imageio imutils
        inflect ipywidgets jieba joblib keras keras_applications keras_preprocessing librosa
        lightgbm lmdb lxml matplotlib mock moviepy mpi4py msgpack munch natsort networkx nibabel
        nltk numba numpy openpyxl pandas plotly prettytable psutil pycocotools pyDOE pydicom pydot
        pydub pygame pyglet pypinyin pyrouge pytest python_speech_features pytz regex requests
        resampy sacrebleu scipy seaborn sentencepiece setuptools shapely SimpleITK simplejson six
        soundfile spacy statsmodels sympy tables tabulate tensorboard tensorboardX
        tensorflow_datasets tensorflow_hub tensorflow_probability tensorpack termcolor tf_slim
        tflearn toml toposort torch torchvision tqdm trimesh ujson wget xgboost xlrd
    """.split()},
    "IPython": "ipython", "Levenshtein": "python-Levenshtein", "OpenGL": "PyOpenGL",
    "PIL": "pillow", "absl": "absl-py", "bs4": "beautifulsoup4", "cv2": "opencv-python",
    "dateutil": "python-dateutil", "mcubes": "PyMCubes", "mpl_toolkits": "matplotlib",
    "past": "future", "progressbar": "progressbar2", "pylab": "matplotlib",
    "skimage": "scikit-image", "sklearn": "scikit-learn", "sonnet": "dm-sonnet",
    "unidecode": "Unidecode", "yaml": "pyyaml", "zmq": "pyzmq",
}

# The newest release of any other distribution will do.
VERSIONS = {
    # Later releases are for TensorFlow 2.
    "bert-tensorflow": "==1.0.1",
    "dm-sonnet": "==1.32",
    "tensorflow-hub": "==0.6.0",
    "tensorflow-probability": "==0.6.0",
    # `reset` and `step` have had other results since.
    "gym": "<0.26",
    # `moviepy.editor` has been removed.
    "moviepy": "<2",
}

# What to do for a module that pip cannot install by name.
ELSEWHERE = {
    "caffe": "Build Caffe, and add its `python` folder to PYTHONPATH.",
    "cv": "It was part of OpenCV 2. Use cv2, or remove the import if nothing uses it.",
    "google.colab": "It works only in Colab. Remove the lines that use it.",
    "tf_metrics": "Install it from its repository, guillaumegenthial/tf_metrics on GitHub.",
}

# Why a line of a requirements file is left out.
UNNEEDED = spread({
    "keras tensorboard tensorflow-estimator tensorflow-tensorboard tfcompat":
        "TensorFlow and tfcompat take their place",
    """
    argparse backports-functools-lru-cache backports-weakref configparser dataclasses enum34
    funcsigs functools32 futures pathlib pkg-resources singledispatch subprocess32 typing
    """: "today's Python does not need them",
})

# A file that lists several of TensorFlow 1's own dependencies was written by `pip freeze`.
OF_TENSORFLOW_1 = frozenset("astor bleach gast grpcio html5lib markdown werkzeug".split())
