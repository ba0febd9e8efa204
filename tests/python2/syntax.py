# -*- coding: utf-8 -*-
"""Statements and literals that Python 3 refuses or reads differently. Ünïcode in a docstring."""
import math, sys, traceback

print "a", 1, 2.5,
print "same line"
print
print "tab\t", "no space", "line\n", "fresh"
print("a", "tuple"), ("one")
print >>sys.stdout, "to a stream", \
    "continued"
print >>None, "to None",
sys.stdout.write("|written")
print "!"
def noisy():
    print "inner"
    return 1
print "first", noisy(), "last"
print 0777, 00, 0xFFL, 10L ** 2, 1e3, `1 + 1`, `"a", 2`, 1 <> 2, ur"\u00e9\n".encode("utf-8"), b"x" "y", br"\n"
print len("é"), len(u"é"), repr("\xe9\351\u00e9\d"), repr(u"\xe9\u4e2d\N{BULLET}"), repr(r"é\x41"), """two
	lines \
joined"""

def unpack(a, (b, (c, d)), (e,)=(5,), f=6):
    "doc"
    return a + b + c + d + e + f
print unpack(1, (2, (3, 4))), unpack.__doc__, map(lambda (k, v), (_, __): k * v, [(2, 3)], [(0, 0)])
async, await, nonlocal = 1, 2, 3
print dict(async=async).keys(), await + nonlocal, [x for x in 1, 2]

try:
    raise KeyError, ("a", 1)
except (KeyError, ValueError), error:
    pass
print error.args, repr(error), error
try:
    open("missing")
except IOError, (number, reason):
    print number, reason
def again():
    try:
        {}[1]
    except KeyError:
        raise ValueError, "other", sys.exc_info()[2]
try:
    again()
except ValueError as error:
    print error.message, traceback.extract_tb(sys.exc_info()[2])[-1][1:]

def late():
    count = 1
    global count
late()
print count

i = "before"
squares = [i * i for i in range(3)]
def leaks():
    total = 0
    for j in range(2):
        [j for j, _ in [(7, 0), (8, 0)]]
        total += j
    rows = [[k for k in row] for row in [[1, 2], [3]]]
    kept = "kept"
    list(kept for kept in "ab")
    return total, k, row, rows, kept, i
print leaks()
class Sizes:
    base = 2
    all = [base * n for n in range(3)]
print Sizes.all

def pairs(items):
    items = iter(items)
    while True:
        yield items.next(), next(items)
numbers = iter(range(3))
print list(pairs(range(5))), tuple(next(numbers) for _ in range(9))

exec "made = 7 / 2"
names = {}
exec "print 'in exec', 1 / 2; z = 3" in names
exec("y = z + 1", names)
def executes(old):
    for n in range(2):
        exec("layer%d = old + %d" % (n, n))
    exec "old = layer0 * 10"
    from os.path import *
    exec "def later(): return 4" in locals()
    return later(), math.floor(1.5), layer1, old, eval("layer0 / 2"), basename("a/b")
print made, names["y"], executes(5), eval("010 + 1L"), eval("{'a': [1, u'b']}") == {"a": [1, "b"]}, eval("'\\xe9'") == "\xe9"
open("other.py", "w").write("print 'other', 3 / 2\r\nif 1:\r\n\tx = 1\r\n        print x")
execfile("other.py")
open("later.py", "w").write("\xef\xbb\xbffrom __future__ import (division,\n print_function, unicode_literals)\nprint(3 / 2, len('\xc3\xa9'), len(b'\xc3\xa9'), eval('1 / 2'), 0.1 + 0.2, sep='|')\n")
open("in_gbk.py", "w").write("# coding: gbk\nword = '\xd6\xd0\x81\x5c', u'\xd6\xd0'\n")
sys.path.insert(0, ".")
from later import *
import in_gbk
print in_gbk.word, eval("1 / 2")
