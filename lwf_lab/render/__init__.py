"""Maps and sheets, shared by the app and the exports."""

from lwf_lab.render import solo_sheets

__all__ = ["solo_sheets"]
