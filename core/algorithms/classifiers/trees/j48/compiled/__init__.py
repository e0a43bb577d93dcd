"""C4.5 as machine code, a node at a time, for work that is long enough to repay loading it.

Small tables, sparse ones, reduced-error pruning and the working take the NumPy path. The two give
the same models to the last bit, and the tests hold them to that.
"""
