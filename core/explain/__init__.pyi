from .association_rule import rule_working as rule_working
from .classification import GrowthKeeper as GrowthKeeper, result_working as result_working
from .clustering import clustering_working as clustering_working
from .hooks import (
    StepWorking as StepWorking,
    associations_working as associations_working,
    step_working as step_working,
)
from .item_sets import item_set_working as item_set_working
from .selection import selection_chart as selection_chart, selection_working as selection_working
