"""The options that Bagging and RandomForest both have, though in another order."""

from core.scheme.options import integer, switch


def bag_size_percent() -> int:
    return integer("-P", 100, least=1, most=100, help="The size of each bag, as a percentage of the training rows.")


def calc_out_of_bag() -> bool:
    return switch("-O", common=True, help="Also test each training row on the members whose bags left it out.")


def store_out_of_bag_predictions() -> bool:
    return switch("-store-out-of-bag-predictions", inert=True, help="Only the summary of those predictions is kept.")


def output_out_of_bag_complexity_statistics() -> bool:
    return switch("-output-out-of-bag-complexity-statistics", help="Add the entropy figures to the out-of-bag summary.")


def print_classifiers() -> bool:
    return switch("-print", help="Put every member in the model's text. The Members page shows them in any case.")


def num_execution_slots() -> int:
    return integer("-num-slots", 1, least=0, inert=True, help="Pukeko shares slow work among the cores by itself.")


def num_iterations(default: int) -> int:
    return integer("-I", default, least=1, common=True, help="How many members to build, each from a bag of its own.")
