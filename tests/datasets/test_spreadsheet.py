import csv
import io

from closeread.datasets.spreadsheet import csv_line


def test_formulas_stay_text_and_numbers_stay_numbers():
    cells = ["=1+1", "+a", "-b", "@c", "\td", "\re", " =f", "a=b", 'x,"y"\nz', -1.5, None]
    [read] = csv.reader(io.StringIO(csv_line(cells), newline=""))
    assert read == [*(f"'{cell}" for cell in cells[:7]), "a=b", 'x,"y"\nz', "-1.5", ""]
