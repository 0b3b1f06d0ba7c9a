package vec

import (
	"math"
	"testing"
)

func TestLengthAtEverySize(t *testing.T) {
	for exponent := -1074; exponent <= 1020; exponent++ {
		unit := math.Ldexp(1, exponent)
		if got := (Vec{2, -3, 6}).Scale(unit).Length(); got != 7*unit {
			t.Errorf("seven times 2^%d is %v", exponent, got)
		}
	}
	if zero, inf, nan := (Vec{}).Length(), (Vec{1, math.Inf(-1)}).Length(), (Vec{math.Inf(1), math.NaN()}).Length(); zero != 0 || !math.IsInf(inf, 1) || !math.IsNaN(nan) {
		t.Errorf("got %v, %v and %v, want 0, +Inf and NaN", zero, inf, nan)
	}
}
