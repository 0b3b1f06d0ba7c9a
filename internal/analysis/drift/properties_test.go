package drift

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/report"
	_ "ulpscope/internal/testkit/seeded"
	"ulpscope/internal/tool"
)

func anyMotion(t *rapid.T) string {
	pick := func(name string, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, name) }
	op := rapid.SampledFrom([]string{"rotate z 1", "rotate 1 2 3 0.01rad", "move 0.9 0 0", "scale 1.05", "scale 0.999", "translate 0.1 0 1"})
	return fmt.Sprintf("at=%s&pivot=%s&ops=%s&steps=%s&format=%s&model=%s&tolerance=%s",
		pick("at", "0", "1,2,3", "30000.1"), pick("pivot", "0", "30000"), strings.Join(rapid.SliceOfN(op, 1, 3).Draw(t, "ops"), ";"),
		pick("steps", "0", "40", "3000"), pick("format", "f16", "f32", "f64"), pick("model", "point", "matrix"), pick("tolerance", "1nm", "1mm", "1m"))
}

func TestVerdictsAndFixesOfAnyMotion(t *testing.T) {
	if testing.Short() {
		t.Skip("runs a few hundred motions")
	}
	rapid.Check(t, func(t *rapid.T) {
		open := func(query string) *report.Report {
			r, err := Drift.Compute(context.Background(), strings.TrimPrefix(query, "/drift?"), tool.Env{})
			if err != nil {
				t.Fatal(err)
			}
			return r
		}
		r := open(anyMotion(t))
		if fine := strings.HasPrefix(r.Verdict, "Probably fine"); fine && r.Warnings != nil || !fine && !strings.HasPrefix(r.Verdict, "Trouble") {
			t.Errorf("%s: %q, with warnings %v", r.Link, r.Verdict, r.Warnings)
		}
		for _, warning := range r.Warnings {
			if warning.Fix.URL == "" {
				continue
			}
			for _, left := range open(warning.Fix.URL).Warnings {
				if _, had := r.Warning(left.Code); left.Code == warning.Code || !had {
					t.Errorf("%s: the fix of %s gives %s", r.Link, warning.Code, left.Code)
				}
			}
		}
	})
}

// turned is a game's own loop: (x, y) turned about the origin by 1° a step, in float32.
func turned(x, y float32, steps int) (float64, float64) {
	sin64, cos64 := math.Sincos(math.Pi / 180)
	sin, cos := float32(sin64), float32(cos64)
	for range steps {
		x, y = float32(cos*x)-float32(sin*y), float32(sin*x)+float32(cos*y)
	}
	return float64(x), float64(y)
}

// After whole turns the truth is the start, so each error is a distance from there.
func TestHeadlinesMatchAGamesLoop(t *testing.T) {
	const steps = 3600
	strays := func(x, y float32) float64 {
		u, v := turned(x, y, steps)
		return math.Hypot(u-float64(x), v-float64(y))
	}
	check := func(query, key string, want float64) {
		t.Helper()
		if got := float(t, compute(t, query+"&ops=rotate z 1&steps=3600"), key); !near(got, want, 1e-9, 0) {
			t.Errorf("%s: %s is %v, want %v", query, key, got, want)
		}
	}
	const far = "at=30100,30000,30000&pivot=30000"
	check(far, "local_error", strays(100, 0))
	check(far, "double_error", float(t, compute(t, far+"&ops=rotate z 1&steps=3600&format=f64"), "final_error"))
	check(far+"&view=order", "best_order_error", float(t, compute(t, far+"&ops=rotate z 1&steps=3600"), "final_error"))
	check("at=300,400,7&view=boom&size=2", "arm", 500)
	check("at=300,400,7&view=boom&size=2", "origin_error", max(strays(301, 401), strays(299, 401), strays(299, 399), strays(301, 399)))
	check("at=0&view=boom&size=2", "centre_error", max(strays(1, 1), strays(-1, 1)))
	check("at=100,0,0&view=ops", "final_error", strays(100, 0))

	// A matrix's x and y axes turn as points do.
	xx, xy := turned(1, 0, steps)
	check("at=0&model=matrix", "norm_error", math.Abs(math.Hypot(xx, xy)-1))

	three := compute(t, "at=100,0,0&view=ensemble&starts=3")
	ranks := []float64{float(t, three, "least_error"), float(t, three, "median_error"), float(t, three, "greatest_error")}
	if !slices.IsSorted(ranks) || ranks[0] == ranks[2] || !slices.ContainsFunc(ranks, func(x float64) bool { return near(x, strays(100, 0), 1e-9, 0) }) {
		t.Errorf("three starts rank as %v, and one strays by %v", ranks, strays(100, 0))
	}
}

// At 300,000 the gap is 1/32, so a step of 0.015 is lost whole, and after n steps the error is 0.015 n.
func TestAStalledMoverByHand(t *testing.T) {
	const mover = "at=300000,0,0&ops=move 0.9 0 0&steps=600&tolerance=1"
	for query, wants := range map[string]map[string]float64{
		mover:                 {"final_error": 9, "rounding_error": 9, "crossing_time": 67.0 / 60, "growth_exponent": 1},
		mover + "&view=cures": {"peak_error": 9, "recompute_peak_error": 0.015, "compensated_peak_error": 0.015},
	} {
		r := compute(t, query)
		for key, want := range wants {
			if got := float(t, r, key); !near(got, want, 0.05, 0) || want != 0.015 && !near(got, want, 1e-6, 0) {
				t.Errorf("%s: %s is %v, want %v", query, key, got, want)
			}
		}
	}
}

// At 2^20 the gap is 1/8. Each link of 0.3 rounds to 0.25 there, but ten of them added first come to 3 within a float.
func TestAChainByHand(t *testing.T) {
	r := compute(t, "view=chain&at=1048576,0,0&ops=scale 1&link=0.3,0,0&depth=10")
	if !near(float(t, r, "chain_error"), 0.5, 1e-9, 0) || float(t, r, "root_last_error") > 1e-12 || float(t, r, "double_error") > 1e-8 {
		t.Errorf("%v", r.Values)
	}
	// One link more ends at 3.3, which is stored as 3.25.
	if r = compute(t, "view=chain&at=1048576,0,0&ops=scale 1&link=0.3,0,0&depth=11"); !near(float(t, r, "root_last_error"), 0.05, 1e-9, 0) {
		t.Errorf("%v", r.Values)
	}
}

// The node only scales by 41 and stands at x, so a game's round trip is a few float32 operations.
func TestRoundTripsMatchAGamesLoop(t *testing.T) {
	inverse := float32(41 * 41 * (1 / float32(41*41*41))) // a cofactor times the reciprocal of the determinant
	moved := false
	for _, link := range []float32{3.3, 11.7, 1234.56, 700.9, 55.1} {
		node := float32(1000.1) + link
		home := float32(41*link) + node
		byInverse, subtracting, first := home, home, float32(0)
		for trip := range 50 {
			byInverse = float32(41*(float32(inverse*byInverse)-float32(inverse*node))) + node
			subtracting = float32(41*float32(inverse*(subtracting-node))) + node
			if trip == 0 {
				first = byInverse
			}
		}
		r := compute(t, fmt.Sprintf("view=trips&at=1000.1,0,0&ops=scale 41&link=%v,0,0&depth=1&steps=50", link))
		for key, end := range map[string]float32{"trips_error": byInverse, "subtract_error": subtracting, "first_trip_error": first} {
			if got, want := float(t, r, key), math.Abs(float64(end)-float64(home)); got != want {
				t.Errorf("link %v: %s is %v, want %v", link, key, got, want)
			}
		}
		moved = moved || first != home && subtracting != home
	}
	if !moved {
		t.Error("no point creeps, so nothing was checked")
	}
}

func TestSharesAndMediansByHand(t *testing.T) {
	// Both movers are lost whole, at right angles: 9 and 6 units.
	r := compute(t, "view=ops&at=300000,300000,0&ops=move 0.9 0 0; move 0 0.6 0&steps=600")
	if !near(float(t, r, "worst_op_share"), 0.6, 1e-9, 0) || !near(float(t, r, "final_error"), math.Hypot(9, 6), 1e-9, 0) {
		t.Errorf("%v", r.Values)
	}
	if odd, even := medianOf([]float64{1, 2, 9}), medianOf([]float64{1, 2, 4, 9}); odd != 2 || even != 3 {
		t.Errorf("medians %v and %v", odd, even)
	}
}

func TestRadiansAreTheSameTurn(t *testing.T) {
	inDegrees := compute(t, "at=100,0,0&ops=rotate z 0.0572957795130823208768")
	for _, angle := range []string{"0.001rad", "0.001 radians", "1/1000 RAD"} {
		r := compute(t, "at=100,0,0&ops=rotate z "+angle)
		if !near(float(t, r, "final_error"), float(t, inDegrees, "final_error"), 1e-9, 0) {
			t.Errorf("%s: %s", angle, r.Verdict)
		}
	}
	args, _ := Drift.Parse("ops=rotate z 0.001rad")
	if got := turnReading(tool.Get[[]op](args, "ops"), args); got != "turns 3.44° a second" {
		t.Error(got)
	}
}

func TestAnErrorThatStopsGrowingIsNotBlamedOnChance(t *testing.T) {
	r := compute(t, "at=100,0,0&ops=rotate z 3&steps=1e6&format=f16")
	if data(t, r, "growth") != "levelled-off" || !strings.Contains(r.Detail, "levelled off") || strings.Contains(r.Detail, "either way") {
		t.Errorf("%v: %s", data(t, r, "growth"), r.Detail)
	}
}
