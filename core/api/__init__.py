"""The functions of the Python API. Import them from `core`.

Whatever only some programs need is imported inside the function that needs it, so that a script starts quickly.
"""
