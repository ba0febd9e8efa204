"""A class without a base searched its bases depth first."""
class Base:
    name = "base"
class Left(Base): pass
class Right(Base):
    name = "right"
class Both(Left, Right): pass
print Both.name
