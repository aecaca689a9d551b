"""What `positive` says: one label, a list of them, or a cut."""

from tui_erm.core.distributions.table import TableFile
from tui_erm.files.tables.column import Column
from tui_erm.files.tables.cut_labels import CutLabels, as_cut
from tui_erm.files.tables.labels import Labels
from tui_erm.files.tables.named_labels import NamedLabels
from tui_erm.files.tables.sheet import Sheet
from tui_erm.files.tables.spellings import meaning, tidy


def read_labels(sheet: Sheet, column: Column, file: TableFile, merging: bool = True) -> Labels:
    """`merging` takes the usual ways to say yes or no, such as Y, yes and 1, for two labels."""
    if file.positive is None:
        return NamedLabels(sheet, column, [], file.decimal, merging)
    items = list(map(str, file.positive if isinstance(file.positive, tuple) else [file.positive])) or [""]
    if len(items) == 1 and (cut := as_cut(items[0])) and not _is_spelled_so(column, items[0]):
        return CutLabels(sheet, column, *cut, file.decimal)
    wanted = [name for item in items for name in _names_in(item, column)]
    return NamedLabels(sheet, column, wanted, file.decimal, merging)


def _names_in(item: str, column: Column) -> list[str]:
    """1,5 is the label spelled so; or else the labels 1 and 5; or else the label 1.5."""
    parts = [part.strip() for part in item.split(",") if part.strip()]
    if "," not in item or not parts or _is_spelled_so(column, item):
        return [item]
    labels = set(map(meaning, column.spellings))
    is_one_number = meaning(item) in labels and not labels.issuperset(map(meaning, parts))
    return [item] if is_one_number else parts


def _is_spelled_so(column: Column, text: str) -> bool:
    if column.is_numeric_array:
        return False
    wanted = tidy(text).casefold()
    return any(tidy(spelling).casefold() == wanted for spelling in column.spellings)
