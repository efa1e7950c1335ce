"""Straight-line distances on Earth."""

import numpy as np

from advisor.catalog.arrays import Floats

EARTH_RADIUS_KM = 6371.009
_FEW_ORIGINS = 100  # for which importing SciPy would cost more than it saves
Point = tuple[float, float]  # in degrees, the latitude first


def kilometres_from(points: Floats, origin: Point) -> Floats:
    """Return the straight-line distance of each point from the origin."""
    (north, east), (own_north, own_east) = np.radians(points).T, np.radians(origin)
    haversine = (
        np.sin((north - own_north) / 2) ** 2
        + np.cos(north) * np.cos(own_north) * np.sin((east - own_east) / 2) ** 2
    )
    distances: Floats = 2 * EARTH_RADIUS_KM * np.arcsin(np.sqrt(haversine.clip(0, 1)))
    return distances


def kilometres_to_nearest(points: Floats, origins: Floats) -> Floats:
    """Return the distance of each point from the nearest origin, or NaN if either is unknown."""
    nearest = np.full(len(points), np.nan)
    if len(origins) <= _FEW_ORIGINS:
        for north, east in origins.tolist():
            nearest = np.fmin(nearest, kilometres_from(points, (north, east)))
        return nearest
    from scipy.spatial import KDTree

    is_known = ~np.isnan(points[:, 0])
    chords, _ = KDTree(_unit_vectors(origins)).query(_unit_vectors(points[is_known]))
    nearest[is_known] = 2 * EARTH_RADIUS_KM * np.arcsin((chords / 2).clip(0, 1))
    return nearest


def _unit_vectors(points: Floats) -> Floats:
    north, east = np.radians(points).T
    ring = np.cos(north)
    return np.column_stack([ring * np.cos(east), ring * np.sin(east), np.sin(north)])
