"""The queue of jobs, and the worker processes that do them."""
