"""Refuses to leave out, unless told to, a column that may hold part of a name or an exclusion."""

import re

from django.utils.translation import gettext

from floor.imports.errors import BadFile, excerpt
from floor.imports.names import NAME_PARTS
from floor.imports.parsed_file import ParsedFile
from floor.imports.synonyms import plain_words

# Each pattern is searched for in lowercase words without accents.
_NAME = re.compile(r"name|nombre|apel|patern|matern|suffix|sufijo|\b(middle|initials?|ape?)\b")
_ANOTHER_NAME = re.compile(
    r"\b(nick|prefer|display|screen|user|usuario|host|anfitri|spouse|conyuge|contact|emergenc"
    r"|refer|manager|gerente|supervisor|street|calle|city|ciudad|state|estado|county|country|pais"
    r"|company|empresa|employer|business|bank|banco|casino|club|room|sala|site|propert|game|juego"
    r"|table|mesa|tier|level|nivel|group|grupo|team|shift|turno|depart|dept|job|file|archivo)"
    r"|tournament"
)
_EXCLUSION = re.compile(
    r"exclu(?!siv)|\b(excl|bans?|banned|barred|barring|86 ?e?d|vet[oa]d?[oa]?s?)\b|trespass"
    r"|black ?list|lista negra|prohib|suspen|expuls|\bblocked|bloque|restri[cn]|not admit"
)
_TITLE = re.compile(
    r"exclusion|vetad[oa]s|excluid[oa]s"
    r"|^(self )?(banned|barred|excluded)( (players|patrons|list)|$)"
)
_WHO_OR_SINCE = re.compile(r"\b(by|por|on|since|desde|from)$|start|inicio")
_END = re.compile(r"\b(until|hasta|through|thru|ends?|fin|term\w*|dura\w+|expir\w+|ven[cz]\w+)\b")
_ANOTHER_END = re.compile(r"card|tarjeta|licen|member|membres|passport|\b(id|ine|dl)\b")


def check_unused(parsed: ParsedFile) -> None:
    """Record an error for each such column that is neither used nor ignored on purpose."""
    for index in parsed.unused:
        cells = [row.line.cells[index] for row in parsed.rows if index in row.line.cells]
        if index in parsed.fields or not cells:
            continue
        if "excluded" in parsed.columns and _may_be_an_exclusion(parsed, index):
            cause = gettext("May hold part of an exclusion. Say what it holds, or to ignore it")
            parsed.add_column_error(index, cause)
        elif _may_be_a_name(parsed, index) and any(map(_is_words, cells)):
            cause = gettext("May hold part of a name. Say what it holds, or to ignore it")
            parsed.add_column_error(index, cause)


def check_titles(parsed: ParsedFile, titles: list[str]) -> None:
    """Refuse a list that only a title calls an exclusion list, since it would exclude nobody.

    `titles` are the sheet's name and what stands above its header.
    """
    if "excluded" not in parsed.columns:
        return
    cause = gettext(
        'Speaks of exclusions. Add a column "Excluded", with yes for each excluded player'
    )
    for row in parsed.rows:
        if len(row.line.cells) == 1 and _TITLE.search(plain_words(row.values.get("name", ""))):
            parsed.add_error(row, "name", cause)
    for title in titles if "excluded" not in parsed.indexes else ():
        if _TITLE.search(plain_words(title)):
            raise BadFile(f'"{excerpt(title)}": {cause}.', reading=parsed.reading)


def _may_be_a_name(parsed: ParsedFile, index: int) -> bool:
    if heading := plain_words(parsed.header.cells.get(index, "")):
        return bool(_NAME.search(heading)) and not _ANOTHER_NAME.search(heading)
    # One heading often stands over the two columns of a name.
    return parsed.fields.get(index - 1) in ("name", *NAME_PARTS)


def _is_words(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not re.search(r"[\d@]", cell)


def _may_be_an_exclusion(parsed: ParsedFile, index: int) -> bool:
    heading = plain_words(parsed.header.cells.get(index, ""))
    rows = [row for row in parsed.rows if index in row.line.cells]
    if _EXCLUSION.search(heading):
        # "Excluded by" adds nothing to a row that says whether the player is excluded.
        is_said = all(parsed.indexes.get("excluded") in row.line.cells for row in rows)
        return not (is_said and _WHO_OR_SINCE.search(heading))
    lacks_last_day = "excluded" in parsed.indexes and "excluded_until" not in parsed.indexes
    if lacks_last_day and _END.search(heading) and not _ANOTHER_END.search(heading):
        return any(row.values.get("excluded") for row in rows)
    # A column such as "Status" or "Notes" may say what the row's other cells do not.
    cells = {row.line.cells[index] for row in rows if not row.values.get("excluded")}
    return any(_EXCLUSION.search(plain_words(cell)) for cell in cells)
