"""scikit-learn's moved modules, removed names, positional arguments and old defaults."""
import pickle

import numpy as np
from sklearn import cluster, ensemble, linear_model, manifold, metrics, model_selection, preprocessing, svm
from sklearn.datasets.samples_generator import make_blobs
from sklearn.externals import joblib
from sklearn.externals.six.moves import xrange
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.ranking import roc_curve
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.linear_assignment_ import linear_assignment


def show(*arrays):
    print(*[np.round(np.asarray(each, float), 3).tolist() for each in arrays])


x, y = make_blobs(30, 2, 3, 3.0, random_state=0)
guess = np.roll(y, 1)
show(metrics.confusion_matrix(y, guess, [2, 0]), metrics.f1_score(y, guess, None, 1, "macro"), roc_curve(y, x[:, 0], 2)[0],
     metrics.normalized_mutual_info_score(y, guess > 0), metrics.jaccard_similarity_score(y, guess),
     metrics.auc([1, 0, 2], [1, 0, 1], reorder=True), metrics.log_loss([0, 1], [[2, 0.5], [0.1, 0.2]], 1e-3),
     compute_class_weight("balanced", np.unique(y[:7]), y[:7]), linear_assignment(x[:3]))
for options in ({}, {"penalty": "l1", "C": 0.5, "class_weight": {0: 3}}, {"solver": "newton-cg", "multi_class": "multinomial"}):
    model = linear_model.LogisticRegression(tol=1e-8, random_state=0, **options).fit(x, y)
    show(model.predict_proba(x[:1]), model.score(x, y))
joblib.dump(linear_model.LogisticRegression().fit(x, y > 0), "model")
show(joblib.load("model").predict_log_proba(x[:1]), svm.SVC(2.0).fit(x, y > 0).decision_function(x[:2]).round(1),
     model_selection.cross_val_score(linear_model.LinearRegression(normalize=False), x, y),
     [len(test) for _, test in model_selection.KFold(random_state=1).split(x)],
     next(model_selection.KFold(10, True, 0).split(x))[1])
print(len(ensemble.RandomForestRegressor(criterion="mse", max_features="auto").fit(x, y).estimators_),
      cluster.KMeans(3, n_jobs=1, algorithm="auto").fit(x).n_init, manifold.TSNE(2, 5, n_iter=250).init,
      linear_model.SGDClassifier("log", n_iter=7).fit(x, y).n_iter_, TfidfVectorizer().fit(["to be"]).get_feature_names())
gaps = [[1, np.nan], [3, 4]]
encoder = preprocessing.OneHotEncoder(4, sparse=False)
show(preprocessing.Imputer("NaN", "mean").fit_transform(gaps), preprocessing.Imputer(axis=1).fit_transform(gaps),
     encoder.fit_transform([[2]]), isinstance(encoder, preprocessing.OneHotEncoder),
     preprocessing.OneHotEncoder(categorical_features=[1]).fit_transform([[0.5, 1], [2, 0]]).toarray(),
     preprocessing.MinMaxScaler([-1, 1]).fit_transform([[1.0], [2]]), preprocessing.label_binarize([1], [0, 1, 2]))
print(pickle.loads(b"csklearn.preprocessing.label\nLabelEncoder\n.") is preprocessing.LabelEncoder,
      pickle.loads(pickle.dumps(metrics.accuracy_score))(y, y, False) == 30)

from sklearn import dummy, linear_model, manifold, metrics, preprocessing
from sklearn.utils import class_weight

truth, scores = [0, 0, 1, 1], np.array([0.1, 0.4, 0.35, 0.8])
print([each.tolist() for each in metrics.precision_recall_curve(y_true=truth, probas_pred=scores)],
      metrics.roc_curve(truth, scores)[2].tolist(), class_weight.compute_class_weight("balanced", [0, 1], [0, 1, 1]).tolist(),
      metrics.classification_report(truth, [0, 1, 1, 1], output_dict=True)["micro avg"]["recall"])
fitted = linear_model.LogisticRegression().fit(scores[:, None], truth)
print([metrics.make_scorer(metrics.roc_auc_score, **{need: True})(fitted, scores[:, None], truth)
       for need in ("needs_proba", "needs_threshold")], dummy.DummyClassifier().strategy)
dense = np.matrix([[1.0, 2], [3, 5], [4, 4]])
print(preprocessing.StandardScaler().fit_transform(dense)[0].tolist(), preprocessing.normalize(dense)[0].tolist(),
      metrics.pairwise.cosine_similarity(dense)[0].tolist(), manifold.TSNE(n_iter=250).fit_transform(dense.tolist()).shape)
