"""Why a value cannot be saved or read. Each message completes a sentence that names the file."""


class StorageFault(Exception):
    pass


class Damaged(StorageFault):
    pass


class Unknown(StorageFault):
    """The file names a type or a field that this installation does not have."""


class OverLimit(StorageFault):
    pass
