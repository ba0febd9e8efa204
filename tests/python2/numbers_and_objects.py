"""Division, rounding, ordering, the built-in functions, and special methods."""
import collections, itertools, math, operator, random, sys, types
from itertools import izip, imap, ifilter, izip_longest
from math import *

print 7 / 2, -7 / 2, 7 / 2.0, True / 2, 10 ** 20 / 3 == 33333333333333333333, operator.div(7, 2), 7 % -3
class Box(object): pass
box, cells, calls = Box(), {"a": [9]}, []
box.n = n = 9
n /= 2; box.n /= 2; cells[calls.append(1) or "a"][-1] /= 2
print n, box.n, cells, calls
print [round(x) for x in (0.5, 1.5, 2.5, -0.5, -2.5, 3)], round(2.675, 2), round(0.125, 2), round(25, -1), round(1e300)
print math.ceil(7 / 2.0), floor(3.7) / 2, math.floor(float("inf")), math.ceil(3)
third = 1 / 3.0
print third, 0.1 + 0.2, 1e11, 1e-5, [third], str(third), repr(third), "%s %r %5.2f" % (third, third, third), 1j / 3
print "{} {:16} {:.3} {!r} {x[0]} {:>6}|{:8}|".format(third, third, third, third, None, [1], x=[third]), "%(a)s" % {"a": third}, map(str, [third])
template = "%s"
print template % third, format(third), oct(8), oct(0), hex(255), set([1]), (1,), {1: (2, "a")}, int, Box.__name__, type(1.0)
print hash("word"), hash(u"word"), hash("\xe9"), hash(""), hash(("a", 1)), hash(-1), hash(2 ** 62)

best = None
print best < 0, 0.5 > best, "1" > 5, [1] > 2, max(best, 3), min([3, None]), max(x for x in [None, "a", 2]), cmp(1, 2), cmp("b", "a")
print sorted([3, None, "a", [1], 2.5, (0,)]), sorted([(1, None), (1, 0)], reverse=1), (1, None) < (1, 2)
print len(sorted([(1, Box()), (1, Box())])), sorted([{2: 0}, {0: 1, 1: 0}, {1: 5}]), None < Box(), Box() > 5
words = ["bb", "a", "ccc", "dd"]
words.sort(lambda a, b: len(b) - len(a))
print words, sorted(words, key=len, cmp=lambda a, b: cmp(b, a), reverse=True), max(words, key=len)

print range(3) + [3], map(None, [1, 2], "a"), map(None, "ab"), zip("ab", [1, 2])[0], filter(str.isdigit, "a1b2"), filter(None, (0, 1))
print reduce(operator.add, xrange(4)), apply(max, (1, 2)), long("5"), isinstance(5, (int, long)), sys.maxint > 2 ** 40, unichr(97), intern("a")
table = collections.OrderedDict([("b", 1), ("a", 2)])
for key in table.keys():
    table[key * 2] = 0
print table.keys()[1:], table.values()[0], table.items()[-1], list(table.iterkeys()), table.itervalues().next(), list(table.viewvalues())
print {1: 2}.items() + [3], {1: 2}.viewkeys() & {1}, table.has_key("a"), hasattr(table, "iteritems"), hasattr([], "has_key"), list(dict.iteritems({1: 2}))
print list(izip("ab", imap(abs, ifilter(None, [0, -1])))), list(izip_longest("a", "")), itertools.count(3).next(), type([]) is types.ListType
def shadowed(range, input=3):
    file = [map for map in "a"]
    return range, input, file, map
print shadowed(1), shadowed.func_name, shadowed.func_defaults, sys.version_info[0], sys.version_info < (3,)
filter = lambda *args: "own"
print filter(None, [])

class Number(object):
    def __init__(self, n): self.n = n
    def __div__(self, other): return "div"
    def __rdiv__(self, other): return "rdiv"
    def __truediv__(self, other): return "truediv"
    def __cmp__(self, other): return cmp(self.n, other.n)
    def __nonzero__(self): return self.n
    def __unicode__(self): return u"number"
    def __getslice__(self, start, stop): return start, stop
    def __len__(self): return 10
    def keys(self): return "own keys"
    def encode(self, x): return "own encode"
class Equal(object):
    def __eq__(self, other): return True
class Registered(type):
    def __new__(cls, name, bases, members): return type.__new__(cls, name, bases, dict(members, label=name.lower()))
class Model:
    __metaclass__ = Registered
class Deeper(Model): pass
one, two = Number(1), Number(2)
print one / 2, 2 / one, one < two, one == Number(1), max(one, two).n, bool(Number(0)), unicode(one), one[2:-1], one.keys(), one.encode(1)
print Equal() == Equal(), Equal() != Equal(), len({Equal(), Equal()}), Model.label, Deeper.label

for seed in 7, "word":
    random.seed(seed)
    deck = range(10)
    random.shuffle(deck)
    print deck, random.randint(1, 100), random.choice("abcdef"), random.randrange(0, 50, 5), random.sample(deck, 3), random.sample(xrange(999), 2), random.random()
own = random.Random(3)
print own.randint(0, 9), own.choice(deck), own.uniform(0, 1), own.gauss(0, 1), own.randrange(2 ** 60)
box.rng = random
box.rng.seed(1)
print box.rng.randint(0, 99)
