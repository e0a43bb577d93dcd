from .files import (
    read_clustering as read_clustering,
    read_model as read_model,
    read_model_as_run as read_model_as_run,
    read_workspace as read_workspace,
    write_model as write_model,
    write_workspace as write_workspace,
)
from .setups import read_setup as read_setup
