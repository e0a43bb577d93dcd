from . import manual as manual, window as window
