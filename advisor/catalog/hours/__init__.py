"""Opening hours: reading a cell, and the local times that a wish is about."""

from advisor.catalog.hours.period import Period
from advisor.catalog.hours.syntax import osm_hours

__all__ = ["Period", "osm_hours"]
