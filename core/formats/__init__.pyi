from .csv_grid import CsvGrid as CsvGrid
from .csv_writer import csv_losses as csv_losses, save_csv as save_csv
from .layout import find_layout as find_layout
from .sheet_grid import SheetGrid as SheetGrid
from .table_reader import read_table as read_table
