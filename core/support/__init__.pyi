from . import helpers as helpers
