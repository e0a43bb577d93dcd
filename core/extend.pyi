from .compat.arithmetic import ratio as ratio, totals as totals
from .compat.elementary import exp as exp, log as log
from .compat.numbers import aligned as aligned, java_double as java_double
from .compat.random import JavaRandom as JavaRandom
from .compat.sorting import weka_order as weka_order
from .dataset.attribute import Attribute as Attribute, Kind as Kind
from .dataset.centres import filled_table as filled_table, typical_values as typical_values
from .dataset.folds import held_out as held_out, stratified as stratified
from .dataset.table import Dataset as Dataset
from .documents.blocks import (
    Document as Document,
    Equation as Equation,
    Heading as Heading,
    Mark as Mark,
    Paragraph as Paragraph,
    Table as Table,
)
from .documents.maths import amount as amount, figure as figure
from .evaluation.modes import CrossValidation as CrossValidation
from .evaluation.tuning import tested_on as tested_on
from .explain.cluster_parts import (
    cluster_figure as cluster_figure,
    distance_equation as distance_equation,
    row_list as row_list,
    scaling_working as scaling_working,
)
from .explain.factors import factors_working as factors_working
from .explain.hooks import (
    Query as Query,
    StepWorking as StepWorking,
    because as because,
    merit_working as merit_working,
    model_and_growth as model_and_growth,
    model_working as model_working,
    prediction_working as prediction_working,
    step_working as step_working,
    tree_growth as tree_growth,
)
from .explain.neighbours import neighbours_working as neighbours_working
from .explain.reachability import reachability_working as reachability_working
from .explain.tree.growth import Growth as Growth, gain_growth as gain_growth, written_growth as written_growth
from .formats.arff_writer import row_lines as row_lines
from .formats.opening import read_file as read_file
from .formats.saving import save_data as save_data
from .scheme.base import Scheme as Scheme
from .scheme.capabilities import Capabilities as Capabilities, Problem as Problem
from .scheme.contingency import ClassTables as ClassTables, class_tables as class_tables
from .scheme.drawing import Drawing as Drawing, DrawnTree as DrawnTree
from .scheme.drawing_option import drawn as drawn
from .scheme.kinds.associator import Associations as Associations, Associator as Associator
from .scheme.kinds.classifier import Classifier as Classifier, Model as Model, certain as certain, prior as prior
from .scheme.kinds.clusterer import NOISE as NOISE, Clusterer as Clusterer, Clustering as Clustering
from .scheme.kinds.distance import Distance as Distance
from .scheme.kinds.filter import Conversion as Conversion, Filter as Filter, RowFilter as RowFilter
from .scheme.kinds.neighbours import LazyModel as LazyModel
from .scheme.kinds.selection import (
    AttributeScorer as AttributeScorer,
    Evaluator as Evaluator,
    Found as Found,
    Search as Search,
    SubsetScorer as SubsetScorer,
)
from .scheme.kinds.text import Stemmer as Stemmer, StopwordsHandler as StopwordsHandler, Tokenizer as Tokenizer
from .scheme.kinds.tree_model import TreeModel as TreeModel
from .scheme.kinds.wrapper import WrapperModel as WrapperModel
from .scheme.options import (
    file_name as file_name,
    integer as integer,
    nested as nested,
    real as real,
    switch as switch,
    text as text,
    word_choice as word_choice,
    wrapped as wrapped,
)
from .scheme.packages import Entry as Entry, Package as Package
from .scheme.registry import built_in as built_in
from .scheme.seeds import Seeded as Seeded
from .scheme.shapes.factors import Factor as Factor
from .scheme.shapes.measures import Measures as Measures
from .scheme.shapes.reachability import Reachability as Reachability
from .scheme.shapes.rule_list import RuleLine as RuleLine, RuleList as RuleList
from .scheme.shapes.tree import Tree as Tree, TreeNode as TreeNode
from .scheme.shapes.trials import Trials as Trials
from .scheme.shapes.two_way_tree import TwoWayNode as TwoWayNode, TwoWayTest as TwoWayTest, TwoWayTree as TwoWayTree
from .scheme.space import Space as Space
from .support.arrays import Floats as Floats, Ints as Ints, Mask as Mask
from .support.errors import DataError as DataError, OptionError as OptionError, counted as counted
from .support.progress import report_progress as report_progress
from .support.storable import storable as storable
