from .cluster import SavedClustering as SavedClustering
from .loaded import ModelRequest as ModelRequest
from .recipes import Language as Language, Recipe as Recipe
from .saved import SavedModel as SavedModel
from .select import SelectionRequest as SelectionRequest
