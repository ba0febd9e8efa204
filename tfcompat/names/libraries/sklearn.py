"""What old code needs from scikit-learn."""

from __future__ import annotations

from tfcompat.names.libraries import OURS, Call, by_owner, moved_into, renamed, same

LAST_OLD_RELEASE = (0, 21)
_HERE = f"{OURS}.sklearn"
_TREES = "min_impurity_split presort"
_WITH_ARRAYS = f"{_HERE}:with_arrays"
_TRANSFORMERS = """
    sklearn.cluster:KMeans sklearn.decomposition:PCA sklearn.preprocessing:MinMaxScaler
    sklearn.preprocessing:StandardScaler
"""
_SEARCH = "fit_params iid"


def _constructors(package: str, rows: dict[str, Call]) -> dict[str, dict[str, Call]]:
    return {
        f"sklearn.{package}:{name}": {"__init__": call}
        for names, call in rows.items() for name in names.split()
    }


def _respelled(order: str = "", dropped: str = "", **defaults: object) -> Call:
    return Call(order, dropped=dropped, defaults=defaults, through=f"{_HERE}:respelled")


# The parameters that have since become keyword-only.
_KEYWORD_ONLY = {
    "sklearn.datasets": {
        "load_digits": "n_class return_X_y", "load_iris": "return_X_y",
        "make_blobs": "_ _ centers cluster_std", "make_circles make_moons": "_ shuffle noise",
        "make_s_curve make_swiss_roll": "_ noise random_state",
    },
    "sklearn.feature_extraction.image": {"extract_patches_2d": "_ _ max_patches random_state"},
    "sklearn.metrics": {
        "accuracy_score": "_ _ normalize sample_weight",
        "average_precision_score roc_auc_score": "_ _ average",
        "cohen_kappa_score": "_ _ labels weights", "confusion_matrix": "_ _ labels sample_weight",
        "f1_score precision_score recall_score": "_ _ labels pos_label average sample_weight",
        "fbeta_score precision_recall_fscore_support": "_ _ beta labels pos_label average",
        "mean_absolute_error mean_squared_error r2_score": "_ _ sample_weight multioutput",
        "pairwise_distances": "_ _ metric n_jobs",
        "silhouette_score": "_ _ metric sample_size",
    },
    "sklearn.metrics.pairwise": {"cosine_similarity euclidean_distances": "_ _"},
    "sklearn.neighbors": {"kneighbors_graph": "_ _ mode metric p"},
    "sklearn.preprocessing": {
        "binarize": "_ threshold copy", "label_binarize": "_ classes neg_label pos_label",
        "minmax_scale": "_ feature_range axis", "normalize": "_ norm axis copy",
        "scale": "_ axis with_mean with_std",
    },
    "sklearn.utils sklearn.utils.class_weight": {"compute_sample_weight": "_ _ indices"},
}

NAMES = {
    "sklearn.cross_validation":
        same(_HERE, "KFold LeaveOneOut ShuffleSplit StratifiedKFold StratifiedShuffleSplit"),
    "sklearn.decomposition": {"RandomizedPCA": "sklearn.decomposition:PCA"},
    "sklearn.feature_extraction.text:CountVectorizer": same(_HERE, "get_feature_names"),
    "sklearn.feature_extraction:DictVectorizer": same(_HERE, "get_feature_names"),
    "sklearn.metrics": {
        **renamed("sklearn.metrics", {"calinski_harabaz_score": "calinski_harabasz_score"}),
        **same(_HERE, "jaccard_similarity_score"),
    },
    "sklearn.neighbors": same("sklearn.metrics", "DistanceMetric"),
    "sklearn.preprocessing": same(_HERE, "Imputer"),
    "sklearn.utils": {"safe_indexing": "sklearn.utils:_safe_indexing"},
    "sklearn.utils.extmath": same("scipy.special", "logsumexp"),
    "sklearn.utils.linear_assignment_": same(_HERE, "linear_assignment"),
}

REPLACED = {"sklearn.linear_model": same(f"{OURS}.sklearn_logistic", "LogisticRegression")}

MODULES = {
    **dict.fromkeys(
        ["sklearn.cross_validation", "sklearn.grid_search", "sklearn.learning_curve"],
        "sklearn.model_selection",
    ),
    "sklearn.externals.joblib": "joblib",
    "sklearn.externals.six": "six",
    "sklearn.externals.six.moves": "six.moves",
    "sklearn.utils.linear_assignment_": "",
    "sklearn.utils.testing": "numpy.testing",
    **moved_into("sklearn.cluster", "birch dbscan_ hierarchical k_means_ mean_shift_ spectral"),
    **moved_into("sklearn.datasets", "base samples_generator svmlight_format twenty_newsgroups"),
    **moved_into("sklearn.decomposition", "base incremental_pca nmf pca truncated_svd"),
    **moved_into("sklearn.ensemble", "bagging forest gradient_boosting iforest weight_boosting"),
    **moved_into("sklearn.feature_extraction", "dict_vectorizer stop_words"),
    **moved_into("sklearn.linear_model", "base logistic ridge stochastic_gradient"),
    **moved_into("sklearn.manifold", "isomap mds t_sne"),
    **moved_into("sklearn.metrics", "base classification ranking regression scorer"),
    **moved_into("sklearn.metrics.cluster", "supervised unsupervised"),
    **moved_into("sklearn.mixture", "base gaussian_mixture"),
    **moved_into("sklearn.neighbors", "ball_tree base classification kd_tree kde unsupervised"),
    **moved_into("sklearn.preprocessing", "data imputation label"),
    **moved_into("sklearn.svm", "base classes"),
    **moved_into("sklearn.tree", "export tree"),
}

CALLS = by_owner({
    owner: {names: Call(order, through=_WITH_ARRAYS) for names, order in rows.items()}
    for owner, rows in _KEYWORD_ONLY.items()
}, {
    "sklearn.metrics sklearn.metrics.cluster": {
        "adjusted_mutual_info_score": Call(defaults={"average_method": "max"}),
        "normalized_mutual_info_score": Call(defaults={"average_method": "geometric"}),
    },
    "sklearn.metrics": {
        "auc": Call("x y reorder", through=f"{_HERE}:auc"),
        "classification_report": Call(
            "_ _ labels target_names sample_weight digits", through=f"{_HERE}:with_micro_average",
        ),
        "log_loss": Call("y_true y_pred eps normalize", through=f"{_HERE}:log_loss"),
        "make_scorer": Call("_ greater_is_better needs_proba", through=f"{_HERE}:make_scorer"),
        "precision_recall_curve": Call(
            "_ _ pos_label sample_weight", {"probas_pred": "y_score"},
            through=f"{_HERE}:precision_recall_curve",
        ),
        "roc_curve": Call("_ _ pos_label sample_weight", through=f"{_HERE}:roc_curve"),
    },
    "sklearn.utils sklearn.utils.class_weight": {
        "compute_class_weight": Call("_ classes y", through=f"{_HERE}:compute_class_weight"),
    },
    "sklearn.model_selection": {
        "cross_val_predict cross_val_score cross_validate":
            Call("_ _ y groups", {"fit_params": "params"}, defaults={"cv": 3}),
        "learning_curve validation_curve": Call(defaults={"cv": 3}),
    },
    "sklearn.preprocessing": {"OneHotEncoder": Call(
        "n_values categorical_features", {"sparse": "sparse_output"}, through=f"{_HERE}:one_hot",
    )},
    **_constructors("cluster", {
        "AgglomerativeClustering": Call("n_clusters affinity", {"affinity": "metric"}),
        "DBSCAN": Call("eps min_samples metric"),
        "KMeans": _respelled("n_clusters init n_init", "n_jobs precompute_distances", n_init=10),
        "MiniBatchKMeans": Call("n_clusters init", defaults={"batch_size": 100, "n_init": 3}),
    }),
    **_constructors("decomposition", {
        "LatentDirichletAllocation": Call(renamed={"n_topics": "n_components"}),
        "PCA": Call("n_components copy whiten"),
    }),
    **_constructors("dummy", {
        "DummyClassifier": Call("strategy random_state", defaults={"strategy": "stratified"}),
    }),
    **_constructors("ensemble", {
        "AdaBoostClassifier AdaBoostRegressor BaggingClassifier BaggingRegressor":
            Call("base_estimator n_estimators", {"base_estimator": "estimator"}),
        "ExtraTreesClassifier ExtraTreesRegressor RandomForestClassifier RandomForestRegressor":
            _respelled("n_estimators criterion max_depth", _TREES, n_estimators=10),
        "GradientBoostingClassifier GradientBoostingRegressor": _respelled("loss", _TREES),
        "IsolationForest": Call(dropped="behaviour", defaults={"contamination": 0.1}),
    }),
    **_constructors("linear_model", {
        "ElasticNet Lasso LinearRegression Ridge": _respelled(),
        "SGDClassifier SGDRegressor": Call("loss penalty alpha", through=f"{_HERE}:descent"),
    }),
    **_constructors("manifold", {
        "Isomap LocallyLinearEmbedding": Call("n_neighbors n_components"),
        "TSNE": Call(
            "n_components perplexity", {"n_iter": "max_iter"},
            defaults={"init": "random", "learning_rate": 200.0},
        ),
    }),
    **_constructors("mixture", {"GaussianMixture": Call("n_components covariance_type")}),
    **_constructors("model_selection", {
        "GridSearchCV": Call("_ _ scoring", dropped=_SEARCH, defaults={"cv": 3}),
        "RandomizedSearchCV": Call("_ _ n_iter scoring", dropped=_SEARCH, defaults={"cv": 3}),
        "GroupKFold TimeSeriesSplit": Call(defaults={"n_splits": 3}),
        "GroupShuffleSplit ShuffleSplit StratifiedShuffleSplit":
            Call("n_splits test_size train_size random_state"),
        "KFold StratifiedKFold": Call(
            "n_splits shuffle random_state", defaults={"n_splits": 3}, through=f"{_HERE}:folds",
        ),
    }),
    **_constructors("neighbors", {
        "KNeighborsClassifier KNeighborsRegressor": Call("n_neighbors weights algorithm"),
        "NearestNeighbors": Call("n_neighbors radius algorithm"),
    }),
    **_constructors("preprocessing", {
        "Binarizer": Call("threshold"), "LabelBinarizer": Call("neg_label pos_label"),
        "MinMaxScaler": _respelled("feature_range copy"), "MultiLabelBinarizer": Call("classes"),
        "PolynomialFeatures": Call("degree interaction_only include_bias"),
        "StandardScaler": Call("copy with_mean with_std"),
    }),
    **_constructors("svm", {
        "LinearSVC": Call("penalty loss dual tol C", defaults={"dual": True}),
        "OneClassSVM SVR": Call("kernel degree gamma", {}, "random_state", {"gamma": "auto"}),
        "SVC": Call("C kernel degree gamma", defaults={"gamma": "auto"}),
    }),
    **_constructors("tree", {
        "DecisionTreeClassifier DecisionTreeRegressor": _respelled("criterion splitter", _TREES),
    }),
}, {
    _TRANSFORMERS: {"fit fit_transform inverse_transform transform": Call(through=_WITH_ARRAYS)},
    "sklearn.manifold:TSNE": {"fit_transform": Call(through=f"{_HERE}:embed")},
})

# Old values of a parameter, and their spelling from 1.2 on.
SPELLINGS = {
    ("algorithm", "auto"): "lloyd", ("algorithm", "full"): "lloyd",
    ("criterion", "mae"): "absolute_error", ("criterion", "mse"): "squared_error",
    ("loss", "deviance"): "log_loss", ("loss", "lad"): "absolute_error",
    ("loss", "log"): "log_loss", ("loss", "ls"): "squared_error",
    ("loss", "squared_loss"): "squared_error", ("penalty", "none"): None,
}
