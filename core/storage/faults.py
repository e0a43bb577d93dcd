"""What can keep a value out of a file, or in it. Each message completes a sentence that names the file."""


class StorageFault(Exception):
    pass


class Damaged(StorageFault):
    pass


class Unknown(StorageFault):
    """The file names a type or a field that this installation does not have."""


class OverLimit(StorageFault):
    pass
