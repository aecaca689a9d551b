"""The sharper forms of the VC bound that textbooks set as homework. Each limits the largest gap, as `VCBound` does."""

import math

from tui_erm.core.theory.bounds import VCBound


class _Form(VCBound, frozen=True):
    def n(self, epsilon: float, delta: float) -> float:
        """N stands on both sides, so bisect on its logarithm."""
        low, high = 0.0, 700.0
        while low < (middle := (low + high) / 2) < high:
            if self.epsilon(math.exp(middle), delta) > epsilon:
                low = middle
            else:
                high = middle
        return math.exp(high)


class RademacherForm(_Form, frozen=True):
    """ε = √(2 ln(2N g(N))/N) + √(2/N · ln(1/δ)) + 1/N."""

    def _penalty(self, n: float) -> float:
        return math.sqrt(2 * (math.log(2 * n) + self.log_growth(n)) / n) + 1 / n

    def epsilon(self, n: float, delta: float) -> float:
        return self._penalty(n) + math.sqrt(-2 / n * math.log(delta))

    def log_delta(self, n: float, epsilon: float) -> float:
        """An ε within the penalty is promised with no confidence at all: δ = 1."""
        return -n / 2 * max(0, epsilon - self._penalty(n)) ** 2


class ParrondoForm(_Form, frozen=True):
    """ε² = (2ε + ln(6 g(2N)/δ))/N."""

    def epsilon(self, n: float, delta: float) -> float:
        return _positive_root(n, 2, math.log(6) + self.log_growth(2 * n) - math.log(delta))

    def log_delta(self, n: float, epsilon: float) -> float:
        return math.log(6) + self.log_growth(2 * n) + 2 * epsilon - n * epsilon**2


class DevroyeForm(_Form, frozen=True):
    """ε² = (4ε(1 + ε) + ln(4 g(N²)/δ))/(2N), which no ε satisfies until N is over 2."""

    def _log_growth_of_square(self, n: float) -> float:
        if n > 1e100:  # N² may overflow, and by now g is a pure power
            return self.log_growth(n) + self.dimension * math.log(n)
        return self.log_growth(n * n)

    def epsilon(self, n: float, delta: float) -> float:
        if n <= 2:
            return math.inf
        return _positive_root(2 * n - 4, 4, math.log(4) + self._log_growth_of_square(n) - math.log(delta))

    def log_delta(self, n: float, epsilon: float) -> float:
        return math.log(4) + self._log_growth_of_square(n) + 4 * epsilon * (1 + epsilon) - 2 * n * epsilon**2


def _positive_root(a: float, b: float, c: float) -> float:
    """The x with ax² = bx + c."""
    half = b / (2 * a)
    return half + math.sqrt(half**2 + c / a)


FORMS: dict[str, type[VCBound]] = {
    "original": VCBound,
    "rademacher": RademacherForm,
    "parrondo": ParrondoForm,
    "devroye": DevroyeForm,
}
