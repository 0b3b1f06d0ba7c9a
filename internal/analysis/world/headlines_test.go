package world

import (
	"math"
	"testing"
)

// Each case is small enough to work by hand. At 2^17 m the gap is 1/64 m, and one radian covers 960 pixels.
const (
	byHand    = "/distance?at=131072"
	handGap   = 1.0 / 64
	handFocal = 960.0
)

func between(t *testing.T, link, key string, low, high float64) {
	t.Helper()
	if got, _ := public(t, open(t, link), key).(float64); !(got >= low && got <= high) {
		t.Errorf("%s: %s is %v, want %v to %v", link, key, got, low, high)
	}
}

func TestAimByHand(t *testing.T) {
	// One gap sideways, 2 m ahead, is 7.5 pixels. The crosshair is at most half of that off on each axis.
	const jump = handGap / 2 * handFocal
	between(t, byHand+"&view=aim", "aim_jump_pixels", jump, 1.01*jump)
	between(t, byHand+"&view=aim", "aim_miss_pixels", 0.6*jump, jump/math.Sqrt2)
	// A jump of one pixel needs a gap over 2/960 m, and 2^-8 is the first, from 2^15.
	expect(t, byHand+"&view=aim", map[string]any{"onset": 32768.0})
}

func TestMeshByHand(t *testing.T) {
	// A 2 m model is about 5 m away, and its nearest vertex over 4 m. A point is at most half a gap off on each axis.
	const link, corner = "/distance?at=200000&view=mesh&size=2", handGap / math.Sqrt2 * handFocal
	between(t, link, "mesh_wobble_pixels", 0.8*corner/5, 1.15*corner/4)
	between(t, link, "mesh_shift_pixels", 0.6*corner/5, 1.05*corner/5)
	between(t, link, "mesh_relative_pixels", 1e-6, 1e-3)
}

func TestSeamsAndCollisionByHand(t *testing.T) {
	// Each end is rounded twice, so the two can land a gap apart on both axes, and two apart only in a tie.
	const link = "/distance?at=200000"
	between(t, link+"&view=seams", "seam_widest", 1.3*handGap, math.Sqrt2*handGap)
	// Cracks and overlaps are equally likely, and all but the most glancing are wider than a millimetre.
	for _, key := range []string{"seam_open_share", "seam_overlap_share", "seam_wide_share"} {
		between(t, link+"&view=seams", key, 0.2, 0.33)
	}
	between(t, link+"&view=collision", "least_epsilon", math.Sqrt2*handGap, 1.001*math.Sqrt2*handGap)
	between(t, link+"&view=collision", "least_thickness", 2*math.Sqrt2*handGap, 2.002*math.Sqrt2*handGap)
	// With a margin far below the gap, a resting body's depth is as likely to round inwards as outwards.
	between(t, link+"&view=collision&thickness=1&epsilon=1e-9", "collision_sunk_share", 0.42, 0.58)
	expect(t, link+"&view=collision&thickness=1&epsilon=1e-9", map[string]any{"collision_miss_share": 0.0, "collision_false_share": 0.0})
	// A wall far thinner than the gap has no inside, so every shot misses it.
	expect(t, link+"&view=collision&thickness=1e-9", map[string]any{"collision_miss_share": 1.0, "collision_false_share": 0.0})
}

func TestMovementByHand(t *testing.T) {
	// At 30°, a tick's step is 0.92 gaps along and 0.53 across. Both round to one gap, so it goes at 45°.
	expect(t, byHand+"&view=movement", map[string]any{
		"movement_heading": 45.0, "movement_speed": math.Sqrt2 * handGap * 60, "slowest_speed": handGap / 2 * 60, "actual_speed": handGap * 60,
	})
	// The worst heading tried is 27°, the last at which the step across rounds to nothing.
	sin, cos := math.Sincos(27 * math.Pi / 180)
	expect(t, byHand+"&view=movement", map[string]any{"movement_error": math.Hypot(cos-handGap*60, sin)})
}

func TestCuresByHand(t *testing.T) {
	// Wobble and cracks start at 2^13. Fixed point reaches 2^18 in 31 bits, and the level's corner lies below 2^8.
	r := open(t, byHand+"&view=cures")
	expect(t, r.Link, map[string]any{"rebase_radius": 4096.0, "symptom_count": 5.0, "complete_cures": 5.0})
	for cure, gap := range map[string]float64{
		"recentre": 0x1p-16, "floating-origin": 0x1p-11, "doubles": 0x1p-35, "fixed32": 0x1p-13, "fixed64": 0x1p-45,
	} {
		if got := table(t, r, "cures")[cure]["ulp"]; got != gap {
			t.Errorf("%s has a gap of %v, want %v", cure, got, gap)
		}
	}
}

func TestCuringNearByHand(t *testing.T) {
	// A step covers z² / (near × 16,777,215). For half of 1 cm at 1 km, near must be 11.92 m; 5% more is 12.5.
	expect(t, "/depth?far=inf&at=1km", map[string]any{"curing_near": 13.0})
	// With near at 0.1 m a step covers 59.6 cm.
	expect(t, "/depth?far=inf&at=1km&separation=59cm", map[string]any{"fights": true})
	expect(t, "/depth?far=inf&at=1km&separation=60cm", map[string]any{"fights": false})
}
