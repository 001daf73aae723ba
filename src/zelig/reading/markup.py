"""Opening XML that came from anywhere."""

from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import parse

from zelig.errors import TooLargeError, UnreadableError
from zelig.reading.limits import MOST_XML_BYTES


def read_xml(path: Path) -> Element:
    """The root element. Entities are refused, and nothing that the file names is fetched."""
    try:
        if path.stat().st_size > MOST_XML_BYTES:
            raise TooLargeError(f"{path} is past the limit of {MOST_XML_BYTES // 10**6} MB of XML")
        root: Element = parse(path).getroot()
    except OSError as error:
        raise UnreadableError(f"cannot read {path}: {error.strerror}") from error
    except DefusedXmlException as error:
        raise UnreadableError(f"{path} declares XML entities, which are never read") from error
    except (ParseError, LookupError, ValueError) as error:
        raise UnreadableError(f"{path} is not well-formed XML ({error})") from error
    return root
