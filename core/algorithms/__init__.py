"""Every concrete scheme, in the folders of the chooser. The rest of Pukeko meets them only through the registry."""
