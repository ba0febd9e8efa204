"""A string of ASCII alone is both a str and a unicode."""
print [u"word"], isinstance("word", unicode), isinstance(u"word", str)
print "a\x1fb".split()
