"""The functions of the Python API. Import them from `core`."""
