# coding: utf-8
"""Libraries that decoded a `str` themselves."""
import io, sys
reload(sys)
sys.setdefaultencoding('utf-8')
import yaml
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from six.moves import urllib
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer

counter = CountVectorizer()
print counter.fit_transform(['北京 天安门 café', '北京']).toarray(), sorted(counter.vocabulary_)
print HashingVectorizer(n_features=8).transform(['北京 café']).nonzero()[1]
print sorted(CountVectorizer(encoding='gbk').fit([u'北京'.encode('gbk')]).vocabulary_)

open('settings.yml', 'w').write('name: 北京\nsize: 3\n')
settings = yaml.load(open('settings.yml'))
print repr(settings['name']), settings['size'] / 2, yaml.load('[é]'), yaml.safe_load(yaml.safe_dump(['北京']))

figure = Figure((1, 1))
title = figure.text(0, 0, 'café')
FigureCanvasAgg(figure).print_png(io.BytesIO())
print repr(unicode(title.get_text())), urllib.parse.quote('é'), repr(urllib.parse.unquote('%C3%A9'))
