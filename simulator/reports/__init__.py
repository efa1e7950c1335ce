"""The report writer: tables, plots and files."""

from simulator.reports.plots import Curve, Panel, curves_of
from simulator.reports.report import Report

__all__ = ["Curve", "Panel", "Report", "curves_of"]
