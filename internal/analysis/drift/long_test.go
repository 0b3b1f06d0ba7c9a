//go:build long

package drift

import (
	"strings"
	"testing"
)

// A loop in C shows the error rising in step with time, and then staying at 175.411 cm in a cycle of 360 steps.
func TestNineteenDaysOfTurningLevelOff(t *testing.T) {
	const turning = "at=100,0,0&unit=cm&ops=rotate z 1&steps="
	if r := compute(t, turning+"1e7"); data(t, r, "growth") != "linear" {
		t.Errorf("early on: %s", r.Detail)
	}
	for _, steps := range []string{"1e8", "1e9"} {
		r := compute(t, turning+steps)
		if data(t, r, "growth") != "levelled-off" || !near(float(t, r, "final_error"), 175.411, 1e-2, 0) {
			t.Errorf("%s steps: %s %s", steps, r.Verdict, r.Detail)
		}
		if steps == "1e9" && !strings.Contains(r.Detail, "every 360 steps") {
			t.Errorf("the cycle is not named: %s", r.Detail)
		}
	}
}
