from . import (
    analyse as analyse,
    compare as compare,
    compile as compile,
    experiment as experiment,
    main as main,
    predict as predict,
)
