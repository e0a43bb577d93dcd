from .associate.tab import AssociateTab as AssociateTab
from .classify.tab import ClassifyTab as ClassifyTab
from .cluster.tab import ClusterTab as ClusterTab
from .common.run_tab import RunTab as RunTab
from .preprocess.attribute_halves import AttributeHalves as AttributeHalves
from .preprocess.generating import GeneratedText as GeneratedText, GeneratorDialog as GeneratorDialog
from .select.tab import SelectTab as SelectTab
from .visualize.matrix_page import MatrixPage as MatrixPage
