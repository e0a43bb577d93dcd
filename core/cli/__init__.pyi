from . import analyse as analyse, compare as compare, experiment as experiment, main as main, predict as predict
