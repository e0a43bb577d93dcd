from . import desktop as desktop
from .app import run_explorer as run_explorer
from .package_manager import PackageManager as PackageManager
from .start_menu import switch_shortcut as switch_shortcut
