from . import frames as frames, preparation as preparation
