"""The shapes that a model can offer to viewers: a tree, a rule list, a hierarchy of clusters and so on."""
