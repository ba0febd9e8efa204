# -*- coding: utf-8 -*-
"""Python 2 refused to join a str and a unicode that are not ASCII."""
try:
    print len("é" + u"é")
except UnicodeDecodeError:
    print "refused"
