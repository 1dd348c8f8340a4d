"""Shows the tables that lie beside this file. It needs pandas, and openpyxl for spreadsheets."""

from pathlib import Path

import pandas as pd


def show(name: str) -> pd.DataFrame:
    """Returns the table, which Jupyter then displays under its name."""
    path = Path(__file__).with_name(name)
    print(name)
    return pd.read_excel(path) if path.suffix == ".xlsx" else pd.read_csv(path)
