"""The compiled parts of DecisionStump, RandomTree and REPTree.

A random tree's draws depend on the nodes before, so it cannot be grown a level at a time as J48's is. `scoring` scores
a table of counts, `choosing` picks the test at a node, `induction` grows the tree, and `predicting` applies it.
"""
