"""Every error that Zelig raises on purpose. A message names the cause and the remedy."""


class ZeligError(Exception):
    """Base of all of Zelig's errors."""


class UsageError(ZeligError, ValueError):
    """The request is wrong, so nothing could start."""


class TableError(UsageError):
    """A label table or a data set's layout cannot be understood."""


class GalleryError(ZeligError):
    """A gallery cannot be opened or changed."""


class ModelError(ZeligError):
    """A model file is missing, damaged or of the wrong kind."""


class MissingExtraError(ZeligError):
    """The feature needs one of the optional extras."""


class PageError(ZeligError):
    """One page cannot be used. A batch reports it and goes on."""


class UnreadableError(PageError):
    """The file is missing, damaged, encrypted or not an image."""


class TooLargeError(PageError):
    """The input is past a stated limit."""


class NoHandwritingError(PageError):
    """The page is blank or carries only print."""
