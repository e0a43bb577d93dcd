from . import compare as compare, main as main, predict as predict
