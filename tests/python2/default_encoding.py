# -*- coding: utf-8 -*-
"""With a default encoding, a str that meets a unicode is decoded."""
import codecs
import sys
reload(sys)
sys.setdefaultencoding("utf-8")

line, stop_words = u"你好，世界。", ["的", "。"]
print line.replace("，", " ").split(" "), line.endswith("。"), "，" in line, line[-1] == "。", line[-1] != "。", line.strip("。")
print [each for each in line if each not in stop_words], line[-1] in set(stop_words), "你好，世界。".split(u"，")
print len(line + "！"), len("%s！" % line), len(u"%s" % "！"), len(u"".join(stop_words)), len("，".join([line, line])), len(u"{}".format("！"))
joined = line
joined += "！"
print len(joined), str(line) == "你好，世界。", len(unicode("你好")), len("你好".encode("gbk")), len(line.decode("utf-8")), sys.getdefaultencoding()
with codecs.open("out.txt", "w", "utf-8") as out:
    out.write("你好")
open("out.txt", "a").write(line)
print open("out.txt").read()
