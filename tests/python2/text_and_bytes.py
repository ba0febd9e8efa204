# -*- coding: utf-8 -*-
"""One str for text and bytes: in files, struct, pickles, json, csv, patterns and paths."""
import argparse, array, ast, base64, codecs, ConfigParser, commands, cPickle, cStringIO, csv, datetime, fileinput, glob, gzip, hashlib
import io, json, logging, md5, multiprocessing, os, pickle, re, shutil, string, StringIO, struct, subprocess, sys, tempfile, urllib, urlparse, zipfile, zlib
import six
from struct import pack, unpack

word, wide, binary = "café", u"café", "".join(map(chr, range(256)))
print word, len(word), word[:4] == "caf\xc3", word.upper(), word.decode("utf-8") == wide, wide.encode("utf-8") == word, [word, wide], ord(word[3])
print [isinstance(each, kind) for each in word, wide for kind in str, unicode, basestring, bytes], type(wide) == unicode, type(word) is str, type("a") in (str, int)
print repr(unicode(word, "utf-8").encode("latin-1")), "%r %s" % (word, word), "a\xc2\xa0b".split(), "a\x0cb\r\nc".splitlines(), word.isalpha(), wide.isalpha()
print word.encode("hex"), "6869".decode("hex"), word.encode("base64"), "a\n\xe9".encode("string_escape"), "a\\n".decode("string_escape") == "a\n", "\\u00e9".decode("unicode_escape") == u"é"
for fails in lambda: unicode(word), lambda: str(wide), lambda: word.encode("utf-8"), lambda: "\xff".decode("utf-8"):
    try:
        fails()
    except UnicodeError, error:
        print type(error).__name__,
print "a,b!".translate(None, string.punctuation), "abc".translate(string.maketrans("a", "\xe9")) == "\xe9bc", string.join(["a", "b"]), string.letters[:0] + string.upper("a"), string.atoi("12")
print six.PY2, isinstance(wide, six.text_type), isinstance(word, six.string_types), six.ensure_text(word) == wide, six.ensure_binary(wide) == word, six.int2byte(233) == "\xe9", list(six.iterbytes("é"))

for write, read in ("w", "rb"), ("wb", "r"):
    with open("data", write) as out:
        out.write(binary)
    assert open("data", read).read() == file("data", read).read(256) == binary
with open("words.txt", "w") as out:
    print >>out, word, "thé"
    out.writelines(["b\r\n", "c"])
source = open("words.txt")
print list(open("words.txt")), open("words.txt", "rU").readlines(), source.readline(), list(iter(source.readline, "")), open("words.txt").next(), isinstance(source, file)
vocabulary = dict((each, n) for n, each in enumerate(open("words.txt", "rb").read().split()))
with gzip.open("words.gz", "wt") as out:
    out.write(word + "\nb\n")
with zipfile.ZipFile("words.zip", "w") as out:
    out.writestr("words", word + "\n" + binary)
print [vocabulary.get(line.strip()) for line in gzip.open("words.gz")], [vocabulary[line[:-1]] for _, line in enumerate(gzip.open("words.gz"))], map(str.strip, gzip.open("words.gz"))
print zipfile.ZipFile("words.zip").read("words").split()[0] in vocabulary, [line for line in fileinput.input("words.txt")][0] == "café thé\n"
print codecs.open("words.txt", encoding="utf-8").read().split()[:2], io.open("words.txt", encoding="utf-8").readline()[:4] == wide, "\xef\xbb\xbfa".startswith(codecs.BOM_UTF8)
with tempfile.NamedTemporaryFile() as scratch:
    scratch.write(binary); scratch.seek(0)
    print scratch.read() == binary,
memory, fast = StringIO.StringIO(), cStringIO.StringIO(binary)
memory.write(wide)
print memory.getvalue() == wide, fast.read(200)[-1] == "\xc7", io.BytesIO(word).getvalue() == word, StringIO.StringIO("a\nb").readlines()

record = pack("<q%ds" % len(word), len(word), word) + struct.pack(">If", 200, 1.5)
print len(record), unpack("<q", record[:8]), struct.unpack("5s", record[8:13])[0] in vocabulary, struct.Struct(">If").unpack(record[13:]), struct.pack("i", 2.0) == "\2\0\0\0"
print isinstance(array.array("B"), array.array), array.array("B", "\xff\x01"), list(bytearray("é")), str(bytearray([233])) == "\xe9", buffer(word, 3)[:] == "é"
digest = hashlib.sha1()
digest.update(word)
print hashlib.md5(word).hexdigest(), md5.new("a").hexdigest()[:6], digest.digest()[:4].encode("hex"), base64.b64decode(base64.b64encode(binary)) == binary, zlib.decompress(zlib.compress(binary)) == binary

old = ["(dp0\nS'caf\\xc3\\xa9'\np1\n(lp2\nVcaf\xe9\np3\naL5L\nas.", "\x80\x02}q\x01U\x05caf\xc3\xa9q\x02cdatetime\ndate\nq\x03U\x04\x07\xe3\x02\x19\x85Rq\x04s."]
print pickle.loads(old[0])[word][0], cPickle.load(cStringIO.StringIO(old[1]))[word]
for protocol in 0, 1, cPickle.HIGHEST_PROTOCOL, -1:
    cPickle.dump([word, wide, binary, datetime.date(2019, 2, 25)], open("own.pkl", "w"), protocol)
    print cPickle.load(open("own.pkl"))[:3] == [word, wide, binary] == pickle.loads(pickle.dumps([word, wide, binary], protocol)),
def halves(text):
    return text[:len(text) / 2]
print multiprocessing.Pool(1).map(halves, [word * 2]) == [word]
print json.dumps({word: [wide, 1]}, indent=1), json.dumps(word, ensure_ascii=False), json.loads('"%s"' % word) == wide, ast.literal_eval("['\\xe9', 1L]") == ["\xe9", 1]
json.dump([word], open("own.json", "w"))
with open("rows.csv", "wb") as out:
    csv.writer(out).writerows([["word", "n"], [word, 1]])
print json.load(open("own.json")), [vocabulary[row["word"]] for row in csv.DictReader(open("rows.csv", "rb"))], list(csv.reader(gzip.open("words.gz")))
open("settings.ini", "w").write("[a]\nrate = 5% ; note\nname = café\nname2 = %(name)s!\nn = 3\n")
settings = ConfigParser.ConfigParser()
settings.read("settings.ini")
print settings.items("a"), settings.getint("a", "n")

print re.findall(r"\w+", word), re.findall(r"\w+", wide) == ["caf"], re.findall(r"(?u)\w+", wide), re.sub(r"[\x80-\xff]", "?", word), re.sub(r"[^\x00-\xff]", "?", u"é中") == u"é?"
print re.split(r"(\W+)?", "a b. c"), re.split(r"\s*", "ab cd"), re.sub("x*", "-", "axb"), re.match("a(?i)", "A").group(), re.sub(r"\_", r"\d", "_"), re.escape("a_é") == "a\\_\\\xc3\\\xa9"
print re.compile(u"[\u4e00-\u9fa5]+").findall(u"a中文"), re.search("é", word).start(), re.compile(r"(\d)").sub(r"<\1>", "a1"), re.subn("a", lambda m: "b", "aa")

os.mkdir("classes"); open("classes/猫.txt", "w").close()
print os.listdir("classes") == ["猫.txt"], glob.glob("classes/*"), [names for _, _, names in os.walk("classes")], os.path.exists("classes/猫.txt")
print subprocess.check_output(["cat", "words.txt"]).split()[0] == word, subprocess.Popen("cat", stdin=-1, stdout=-1).communicate(binary)[0] == binary
print commands.getstatusoutput("head -1 words.txt; exit 1"), os.popen("head -1 words.txt").read().split(), urllib.quote(word), urllib.unquote("%C3%A9") == "é", urlparse.urlparse("a://b/c").path
print len(codecs.open("words.txt").readline()), len(argparse.FileType("r")("words.txt").readline()), datetime.date(2019, 2, 25).strftime("%Y年") == "2019年", len(eval("u'é'")),
shutil.copyfileobj(open("words.txt"), sys.stdout)
print "|"
log = logging.getLogger("own")
log.addHandler(logging.FileHandler("log")); log.error("%s", word)
print open("log").read(),
sys.stdout = codecs.getwriter("utf-8")(sys.stdout)
print wide
