"""Each notebook runs from top to bottom, with few games, and draws a chart."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

FOLDER = Path(__file__).parents[1] / "notebooks"


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["balancing-a-sheet", "faction-balance", "testing-a-tweak", "writing-a-policy"]
)
@pytest.mark.thorough
def test_a_notebook_runs(name, tmp_path):
    notebook = nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells)
    cells[0].source, changed = re.subn(r"GAMES = \d+", "GAMES = 20", cells[0].source)
    assert changed == 1
    cells[0].source = cells[0].source.replace("ADAPTING = None", "ADAPTING = 32")
    NotebookClient(notebook, timeout=900, resources={"metadata": {"path": tmp_path}}).execute()
    assert any("image/png" in out.get("data", {}) for cell in cells for out in cell.outputs)
