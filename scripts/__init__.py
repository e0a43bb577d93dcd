"""Tools for those who develop or hand out Pukeko. Run one as `python -m scripts.NAME`."""
