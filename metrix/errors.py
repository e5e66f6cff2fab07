"""The one error that users see."""


class MetrixError(Exception):
    """metrix cannot do the job. The message is one line that names the cause and any remedy."""
