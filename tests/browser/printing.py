"""What comes out of the printer."""

from contextlib import closing

import pypdfium2


class Words(str):
    """Searched with no regard to spaces, which a PDF's reader must guess from the gaps."""

    def __contains__(self, words):
        return self.count(words) > 0

    def count(self, words):
        return "".join(self.split()).count("".join(words.split()))


def printed_pages(page, paper="A4"):
    with closing(pypdfium2.PdfDocument(page.pdf(format=paper, prefer_css_page_size=True))) as pdf:
        return [Words(sheet.get_textpage().get_text_bounded()) for sheet in pdf]
