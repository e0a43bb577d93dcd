from .baskets import basket_separator as basket_separator, read_baskets as read_baskets
from .c45 import c45_losses as c45_losses, c45_texts as c45_texts, read_c45 as read_c45, read_names as read_names
from .csv_grid import CsvGrid as CsvGrid
from .csv_writer import csv_losses as csv_losses, save_csv as save_csv
from .database import DatabaseGrid as DatabaseGrid, table_names as table_names
from .layout import find_layout as find_layout
from .libsvm import (
    libsvm_losses as libsvm_losses,
    libsvm_text as libsvm_text,
    looks_like_libsvm as looks_like_libsvm,
    read_libsvm as read_libsvm,
)
from .sheet_grid import SheetGrid as SheetGrid
from .table_reader import read_table as read_table
from .text_folder import read_text_folder as read_text_folder
from .weka_json import json_text as json_text, read_json as read_json
from .xrff_reader import read_xrff as read_xrff
from .xrff_writer import xrff_losses as xrff_losses, xrff_text as xrff_text
