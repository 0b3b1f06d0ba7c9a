package pick

import (
	"errors"
	"math"
	"testing"

	"ulpscope/internal/quant"
)

func TestWithinClampsKeepsZeroAndTakesTheFewestBits(t *testing.T) {
	// n codes cover a span within span / 2n at best, so one bit fewer cannot do.
	for _, test := range []struct {
		low, high float32
		tolerance float64
		bits      int
	}{{-30, 30, 0.12, 8}, {-7, 30, 0.01, 11}, {100, 101, 0.002, 8}, {0, 1, 0, 30}} {
		c, err := Within(t.Context(), test.low, test.high, test.tolerance)
		if err != nil {
			t.Fatal(err)
		}
		proof, _ := c.Prove(t.Context(), quant.Options{})
		far := c.Encode(math.MaxFloat32)
		if c.Width < test.bits || test.tolerance > 0 && c.Width > test.bits {
			t.Errorf("%+v: %s takes %d bits", test, c.Describe(), c.Width)
		}
		if proof.MaxError > test.tolerance || c.LosesZero() || far < c.Lowest || far > c.Highest {
			t.Errorf("%+v: %s is within %v, and sends a stray as %d", test, c.Describe(), proof.MaxError, far)
		}
	}
	var refusal *quant.Error
	if _, err := Within(t.Context(), 1, 1, 0.1); !errors.As(err, &refusal) || refusal.Param != "max" {
		t.Errorf("an empty range gives %v", err)
	}
}
