"""Extract every translatable text into the Spanish catalog and compile it, for `./run words`."""

import io

from babel.messages import Catalog, extract, mofile, pofile
from django.utils.translation import template

from tests.support import ROOT

PO = ROOT / "floor/locale/es/LC_MESSAGES/django.po"
MO = PO.with_suffix(".mo")
KEYWORDS = {
    "Phrase": None,
    "RefusalReason": (3,),
    "Rule": (2,),
    "gettext": None,
    "_": None,
    "t": None,
}


def texts():
    """Return every translatable text in the Python, the JavaScript and the templates."""
    found = set()
    for package in ("dealing", "tables", "floor", "api"):
        for path in (ROOT / package).rglob("*"):
            if path.suffix not in (".py", ".js", ".html"):
                continue
            source = path.read_text()
            if path.suffix == ".html":
                source = "\n".join(map(str.strip, template.templatize(source).splitlines()))
            method = "javascript" if path.suffix == ".js" else "python"
            options = {"template_string": True, "parse_template_string": True}
            messages = extract.extract(
                method, io.BytesIO(source.encode()), KEYWORDS, options=options
            )
            found |= {text for _, text, *_ in messages}
    return found


def catalog():
    with PO.open("rb") as file:
        return pofile.read_po(file)


def compiled(messages):
    mofile.write_mo(written := io.BytesIO(), messages)
    return written.getvalue()


def main():
    old = catalog()
    new = Catalog(header_comment="", fuzzy=False)
    new.mime_headers = old.mime_headers
    for text in sorted(texts()):
        new.add(text, old[text].string if text in old else "").flags.clear()
    with PO.open("wb") as file:
        pofile.write_po(file, new, width=100)
    MO.write_bytes(compiled(catalog()))
    for message in new:
        if not message.string:
            print(f"to translate: {message.id}")


if __name__ == "__main__":
    main()
