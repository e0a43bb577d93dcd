"""The compiled parts of DecisionStump, RandomTree and REPTree.

A random tree's draws depend on the nodes before, so it cannot be grown a level at a time as J48's is. `scoring` scores
a table of counts, `choosing` picks the test at a node, `growing` visits the nodes, and `predicting` uses the result.

Each of the first three calls the one before, which Numba's cache does not notice: after a change, delete `__pycache__`.
"""
