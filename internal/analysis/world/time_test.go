package world

import (
	"math"
	"strings"
	"testing"
)

func TestTimeInOtherFormats(t *testing.T) {
	for query, want := range map[string]map[string]any{
		"elapsed=365d&format=f64&tick=64":        {"clock": 31536000.0, "stall_value": 0x1p47, "stall_frame": 0x1p53, "clock_error": 0.0},
		"elapsed=1&format=f128&tick=64":          {"clock": 1.0, "stall_frame": 0x1p113},
		"elapsed=6&format=e2m1fn":                {"clock": 0.0, "stall_value": 0.0, "stall_frame": 0.0, "ulp": 2.0},
		"elapsed=6&format=e2m1fn&tick=0.5":       {"clock": 6.0, "stall_value": 6.0, "stall_frame": 3.0},
		"elapsed=60000&format=f16&tick=1/1024":   {"clock": 60416.0, "stall_value": "inf", "stall_frame": 64.0},
		"elapsed=2.5&tick=1":                     {"clock": 3.0},
		"elapsed=0":                              {"clock": 0.0, "ulp": 0x1p-149},
		"elapsed=1&format=f16&tolerance=1000000": {"safe_time": "inf"},
	} {
		expect(t, "/time?"+query, want)
	}
	if frame, _ := public(t, open(t, "/time?format=x87"), "stall_frame").(string); len(frame) != 20 {
		t.Errorf("x87 stalls on frame %q, want a 20-digit string", frame)
	}
}

func TestClockCuresNameWhatTheyLeave(t *testing.T) {
	rows := table(t, open(t, "/time?elapsed=7d"), "cures")
	for cure, want := range map[string]string{"summed": "stutter and drift", "cast": "stutter", "doubles": "", "ticks": "", "wrap": ""} {
		if got := rows[cure]["leaves"]; got != want {
			t.Errorf("%s leaves %q, want %q", cure, got, want)
		}
	}
}

func TestAWrappedClockIsMeasuredJustBeforeItWraps(t *testing.T) {
	if wrap := table(t, open(t, "/time?elapsed=5min&format=f16"), "cures")["wrap"]; wrap["ulp"] != 0x1p-11 || wrap["clock_error"] != 0x1p-12 {
		t.Errorf("just below one second: %v", wrap)
	}
}

func TestAYoungClockIsProbablyFine(t *testing.T) {
	if r := open(t, "/time?elapsed=10s"); len(r.Warnings) > 0 || !strings.HasPrefix(r.Verdict, "Probably fine") {
		t.Errorf("%s, with warnings %v", r.Detail, r.Warnings)
	}
}

func TestASummedClockIsGivenACureWhereDoublesAreNone(t *testing.T) {
	r := open(t, "/time?elapsed=365d&format=f64")
	if w, _ := r.Warning("clock-drift"); w.Fix.URL != "" || !strings.Contains(r.Detail, "64-bit integer") {
		t.Errorf("%+v: %s", w, r.Detail)
	}
	if r := open(t, "/time?elapsed=7d&tolerance=100ms"); !strings.HasPrefix(r.Verdict, "Trouble") {
		t.Errorf("a stopped clock: %s", r.Verdict)
	}
}

func TestClockFiguresMatchALoop(t *testing.T) {
	var clock float32
	firstOff := 0
	for frame := 1; frame <= 216_000; frame++ {
		clock += 1.0 / 60
		if firstOff == 0 && math.Abs(float64(clock)-float64(frame)/60) > 0.001 {
			firstOff = frame
		}
	}
	expect(t, "/time?elapsed=1h", map[string]any{"clock_error": float64(clock) - 3600, "drift_time": float64(firstOff) / 60})
	// A count of whole seconds is exact in f16 up to 2,048, where adding one is a tie that goes back down.
	expect(t, "/time?format=f16&tick=1", map[string]any{"stall_time": 2048.0, "drift_time": 2049.0})
	// At a day the gap is 2^-7 s, so a frame of 16.7 ms reads as two gaps or three.
	cast := table(t, open(t, "/time?elapsed=1d"), "cures")["cast"]
	if !agrees(cast["frame_error"], 3*0x1p-7-1.0/60) || cast["clock_error"] != 0x1p-8 {
		t.Errorf("%v", cast)
	}
}

func TestAWiderFormatIsAdvisedOnlyWhereOneReaches(t *testing.T) {
	for link, want := range map[string]bool{"/time?elapsed=1d&format=f16": true, "/time?elapsed=1e400&format=f64": false} {
		if _, err := compute(t, link); err == nil || strings.Contains(err.Error(), "a wider format") != want {
			t.Errorf("%s: %v", link, err)
		}
	}
}
