"""Exact areas in the plane, for many figures at once. A half-plane [a, b, c] is where ax + by + c ≥ 0.

A polygon is its corners, anticlockwise, as an array [coordinate, corner, ...]. Any further axes count figures.
"""

import numpy as np

from tui_erm.core.numerics.arrays import Floats, Numbers

Side = Numbers | float  # one side of a box, or of many
Box = tuple[Side, Side, Side, Side]  # x_low, x_high, y_low, y_high


def normalised(abc: Numbers, reach: float) -> Floats:
    """The same half-planes within this distance of the origin, with a² + b² = 1, so that ax + by + c is a distance."""
    a, b, c = np.asarray(abc, float)
    length = np.hypot(a, b)
    constant = length == 0  # it holds everything or nothing, as does one whose edge is out of reach
    length = np.where(constant, 1, length)
    offset = np.where(constant, np.where(c >= 0, reach, -reach), c.clip(-reach * length, reach * length) / length)
    return np.array([np.where(constant, 1, a / length), b / length, offset])


def corners(box: Box) -> Floats:
    x_low, x_high, y_low, y_high = np.broadcast_arrays(*box)
    return np.array([[x_low, x_high, x_high, x_low], [y_low, y_low, y_high, y_high]], float)


def _crossings(height: Floats) -> tuple[Floats, Floats]:
    """From each corner's height above a line: the next one's, and how far along the side the height reaches 0."""
    following = np.roll(height, -1, axis=0)
    crosses = (height >= 0) != (following >= 0)
    return following, np.divide(height, height - following, out=np.zeros_like(height), where=crosses)


def clipped(polygon: Floats, abc: Floats) -> Floats:
    """The part in a normalised half-plane. Corners outside it are moved onto its edge, where they enclose nothing."""
    a, b, c = abc
    x, y = polygon
    height = a * x + b * y + c
    _, along = _crossings(height)
    crossings = polygon + along * (np.roll(polygon, -1, axis=1) - polygon)
    x, y = np.stack(np.broadcast_arrays(polygon, crossings), axis=2).reshape(2, -1, *height.shape[1:])
    depth = np.minimum(a * x + b * y + c, 0)
    return np.array([x - a * depth, y - b * depth])


def area_within(polygon: Floats, abc: Floats) -> Floats:
    """The area of the part in a normalised half-plane: a sum of triangles, from one point of its edge to each side."""
    a, b, c = abc
    x, y = polygon
    height, place = a * x + b * y + c, b * x - a * y
    following, along = _crossings(height)
    share_inside = np.where(following >= 0, 1 - along, along)
    triangles = (place * following - height * np.roll(place, -1, axis=0)) / 2
    return (share_inside * triangles).sum(axis=0)


def disc_within(radius: float, offset: Floats) -> Floats:
    """The area of a disc about the origin that lies in a normalised half-plane with this c."""
    return np.pi * radius**2 / 2 + 2 * _under_arc(radius, offset.clip(-radius, radius))


def disc_in_box(radius: float, box: Box) -> Floats:
    x_low, x_high, y_low, y_high = box
    right = _disc_to_corner(radius, x_high, y_high) - _disc_to_corner(radius, x_high, y_low)
    left = _disc_to_corner(radius, x_low, y_high) - _disc_to_corner(radius, x_low, y_low)
    return right - left


def _disc_to_corner(radius: float, x: Side, y: Side) -> Floats:
    """The signed area of the disc within the box from the origin to (x, y)."""
    width, height = np.minimum(np.abs(x), radius), np.minimum(np.abs(y), radius)
    flat = np.minimum(width, _arc(radius, height))  # how far the box's top runs inside the disc
    return np.sign(x) * np.sign(y) * (flat * height + _under_arc(radius, width) - _under_arc(radius, flat))


def _arc(radius: float, x: Floats) -> Floats:
    return np.sqrt((radius - x) * (radius + x))


def _under_arc(radius: float, x: Floats) -> Floats:
    """The integral of the arc's height from 0 to x."""
    height = _arc(radius, x)
    return (x * height + radius**2 * np.arctan2(x, height)) / 2
