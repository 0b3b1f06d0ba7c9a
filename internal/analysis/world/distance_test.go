package world

import (
	"math"
	"slices"
	"strings"
	"testing"

	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

func TestLevelsWithKnownTroubleAreNotCleared(t *testing.T) {
	for _, at := range []string{"100000", "300000"} {
		r := open(t, "/distance?unit=cm&at="+at)
		_, warned := r.Warning("symptom")
		_, pastTolerance := r.Warning("past-tolerance")
		if !warned || pastTolerance || !strings.HasPrefix(r.Verdict, "Trouble") || !strings.Contains(r.Verdict, "jumping aim") {
			t.Errorf("%s cm: %q, with warnings %v", at, r.Verdict, r.Warnings)
		}
	}
}

func TestViewsReproduceFarOutAndSaySoWhenTheyDoNot(t *testing.T) {
	for _, view := range symptomViews {
		near := open(t, "/distance?at=10&view="+view.Name)
		if public(t, near, "reproduced") != false || !strings.HasPrefix(near.Verdict, "Probably fine") || !strings.Contains(near.Detail, "suspect") {
			t.Errorf("%s near the origin: %s %s", view.Name, near.Verdict, near.Detail)
		}
		expect(t, "/distance?at=300km&view="+view.Name, map[string]any{"reproduced": true, "onset": public(t, near, "onset"), "ulp": 0.03125})
		if !strings.EqualFold(view.label, view.Name) {
			t.Errorf("the %s page shows the model of %s", view.label, view.Name)
		}
	}
}

func TestEveryComplaintLeadsToItsSymptom(t *testing.T) {
	for _, symptom := range Distance.Symptoms {
		expect(t, Distance.Link(symptom.Query), map[string]any{"reproduced": true})
	}
}

func TestRisingStormIsShownAsAFit(t *testing.T) {
	r := open(t, Distance.Link(risingStorm))
	if jump := public(t, r, "aim_jump_pixels").(float64); jump < 5 || jump > 10 || !strings.Contains(r.Document(nil).Text(""), "a fit") {
		t.Errorf("jumps %v pixels: %s", jump, r.Detail)
	}
}

func TestCuresNameWhatTheyLeave(t *testing.T) {
	r := open(t, "/distance?view=cures&at=300km")
	rows := table(t, r, "cures")
	for cure, want := range map[string]string{
		"none": "aim, mesh, seams, collision and movement", "camera-relative": "aim, seams, collision and movement",
		"recentre": "", "floating-origin": "", "doubles": "", "fixed32": "", "fixed64": "",
	} {
		if got := rows[cure]["leaves"]; got != want {
			t.Errorf("%s leaves %q, want %q", cure, got, want)
		}
	}
	radius, _ := r.Value("rebase_radius")
	expect(t, r.Link, map[string]any{"best_cure": "recentre"})
	expect(t, "/distance?view=cures&at=300km&radius=1000km", map[string]any{"best_cure": "floating-origin"})
	expect(t, "/distance?at="+show.Typed(radius.Data.(float64)), map[string]any{"symptom_count": 0.0})
}

func TestRuleOfThumbStandsBesideTheGap(t *testing.T) {
	args, _ := Distance.Parse("")
	p, _ := placeOf(args, tool.Env{})
	if facts := p.ruleOfThumb(); facts[0].Text != "about 1\u00a0mm" || !strings.Contains(facts[0].Note, "6 to 7 digits") || facts[1].Text != "19.5\u00a0µm" {
		t.Errorf("%+v", facts)
	}
}

func TestEnginesSetUnitsAndFormatUnlessOverridden(t *testing.T) {
	expect(t, "/distance?engine=unreal5&at=1km", map[string]any{"stored": []any{1e5, 1e5, 1e5}, "ulp": 0x1p-36})
	expect(t, "/distance?engine=unreal5&at=1km&format=f32", map[string]any{"ulp": 0x1p-7})
	for _, e := range engines[1:] {
		for distance, row := range table(t, open(t, "/distance?at=1&engine="+e.name), "engine_limits") {
			if hearsay := e.name == "unreal4" && distance == "500,000"; strings.HasPrefix(row["source"].(string), "https://") == hearsay {
				t.Errorf("%s at %s cites %v", e.name, distance, row["source"])
			}
		}
	}
}

func TestDistanceInOtherFormats(t *testing.T) {
	for query, want := range map[string]map[string]any{
		"at=0.1,-3,2&format=x87":                  {"stored": []any{"0.1000000000000000000013552527156068805425093160010874271392822265625", -3.0, 2.0}, "ulp": 0x1p-62, "safe_distance": 0x1p54},
		"at=1&format=f128&tick=64":                {"ulp": 0x1p-112, "actual_speed": 1.0},
		"at=5&format=e2m1fn&tick=1&speed=6":       {"stored": []any{4.0, 4.0, 4.0}, "ulp": 2.0, "safe_distance": 0.0, "actual_speed": 2.0},
		"at=448&format=e4m3fn&tick=1&speed=100":   {"ulp": 32.0, "actual_speed": "nan"},
		"at=65504&format=f16&tick=1&speed=100":    {"ulp": 32.0, "actual_speed": "inf"},
		"at=1&format=f16&tolerance=32":            {"safe_distance": "inf"},
		"at=0":                                    {"ulp": 0x1p-149, "digits": 0.0},
		"at=1024&tolerance=2^-13":                 {"safe_distance": 2048.0, "digits": 7.0},
		"at=16384&speed=-0.0625&tick=64&view=aim": {"actual_speed": -0.0625},
	} {
		expect(t, "/distance?"+query, want)
	}
}

func TestWideFormatsMoveTheOnsetOut(t *testing.T) {
	double, quad := open(t, "/distance?at=1e20&view=aim&format=f64"), open(t, "/distance?at=1e20&view=aim&format=f128")
	if ratio := public(t, quad, "onset").(float64) / public(t, double, "onset").(float64); ratio != math.Ldexp(1, 60) {
		t.Errorf("f128 lasts %v times as far as f64", ratio)
	}
	if _, said := quad.Warning("stand-in"); !said || public(t, quad, "reproduced") != false {
		t.Errorf("%s, with warnings %v", quad.Verdict, quad.Warnings)
	}
}

func TestCollisionNamesOnlyTheFaultsSeen(t *testing.T) {
	for _, query := range []string{"at=20km", "at=50km", "at=100km", "at=100km&epsilon=1m"} {
		if r := open(t, "/distance?view=collision&"+query); strings.Contains(r.Verdict, " 0%") || !strings.Contains(r.Verdict, "1\u00a0cm wall") {
			t.Errorf("%s: %s", query, r.Verdict)
		}
	}
}

func TestDoublesStillPassThroughAGPUsFloats(t *testing.T) {
	floats := open(t, "/distance?view=mesh&at=1000km")
	for _, engine := range []string{"godot-double", "unreal5"} {
		link := "/distance?view=mesh&at=1000km&unit=m&engine=" + engine
		expect(t, link, map[string]any{"mesh_wobble_pixels": public(t, floats, "mesh_wobble_pixels")})
		expect(t, link+"&drawing=floats", map[string]any{"reproduced": true, "onset": public(t, floats, "onset")})
		expect(t, link+"&drawing=relative", map[string]any{"reproduced": false})
	}
	expect(t, "/distance?engine=godot-double&at=1000km", map[string]any{"symptom_count": 2.0, "first_symptom": "mesh"})
	for link, want := range map[string]bool{
		"/distance?engine=unreal5&at=1000km": true, "/distance?format=f64&at=1000km&view=mesh": true,
		"/distance?format=f128&at=1000km": true, "/distance?format=f64&at=10": false,
	} {
		if r := open(t, link); strings.Contains(r.Detail, "A GPU still works in floats") != want {
			t.Errorf("%s: %s", link, r.Detail)
		}
	}
}

func TestSpeedsSayWhichHeadingTheyAreOn(t *testing.T) {
	const place = "/distance?at=(300000, 300000, 5000)&unit=cm"
	overview, _ := open(t, place).Value("actual_speed")
	movement := open(t, place+"&view=movement")
	if !strings.Contains(overview.Label, "axis") || !strings.Contains(movement.Verdict, "at 30° does not move") {
		t.Errorf("%q, and %q", overview.Label, movement.Verdict)
	}
}

func TestSubtractingTheCameraIsAdvisedOnlyWhereItHelps(t *testing.T) {
	for _, at := range []string{"1e4", "1e5", "1e6", "1e7"} {
		r := open(t, "/distance?view=mesh&at="+at)
		left := max(pixelsOf(t, r, "mesh_relative_pixels"), pixelsOf(t, r, "mesh_shift_pixels"))
		if strings.HasPrefix(r.Detail, "Subtract the camera") != (left <= 1) {
			t.Errorf("at %s it leaves %v pixels: %s", at, left, r.Detail)
		}
	}
}

func pixelsOf(t *testing.T, r *report.Report, key string) float64 {
	t.Helper()
	value, _ := r.Value(key)
	return value.Data.(float64)
}

func TestOddDefaultsAreNamedAndReplaced(t *testing.T) {
	for link, want := range map[string]string{
		"/distance?at=300m&unit=cm":               "2\u00a0cm from the eye and a mover at 1\u00a0cm/s",
		"/distance?at=300m&unit=km&view=aim":      "2\u00a0km from the eye, which",
		"/distance?at=300m&unit=in&view=movement": "give a mover at 2.54\u00a0cm/s",
		"/depth?at=50m&unit=cm":                   "near plane 1\u00a0mm",
	} {
		r := open(t, link)
		offers := r.Sections[slices.IndexFunc(r.Sections, func(s report.Section) bool { return s.ID != "views" })].Actions
		if !strings.Contains(r.Detail, want) || len(offers) == 0 || strings.Contains(open(t, offers[0].URL).Detail, "unusual") {
			t.Errorf("%s: %s, offering %v", link, r.Detail, offers)
		}
	}
	if r := open(t, "/distance?at=300&unit=ft"); strings.Contains(r.Detail, "unusual") {
		t.Error(r.Detail)
	}
}

func TestWhatLooksLikeDegreesIsOfferedToGeo(t *testing.T) {
	for at, want := range map[string]bool{
		"-122.4194": true, "(37.7749, -122.4194)": true, "37.7749, -122.4194, 16": true, "37°46'N 122°25'W": true,
		"122": false, "1.5, 2.5, 3": false, "1214848.7,-4736533.7,4081508.2": false,
	} {
		var offer report.Link
		if r, err := compute(t, "/distance?at="+at); err != nil {
			offer = tool.AsError(err).Fixes[0]
		} else if warning, warned := r.Warning("looks-like-degrees"); warned {
			offer = warning.Show
		}
		if strings.HasPrefix(offer.URL, "/geo?") != want {
			t.Errorf("%s offers %q", at, offer.URL)
		}
	}
}

func TestUnrealsPrintIsOfferedInCentimetres(t *testing.T) {
	warning, _ := open(t, "/distance?at=X%3D120000.000 Y%3D-35000.500 Z%3D210.000").Warning("looks-like-unreal")
	if !strings.Contains(warning.Message, "1.2\u00a0km") {
		t.Fatalf("%+v", warning)
	}
	if r := open(t, warning.Show.URL); len(r.Warnings) > 0 || !strings.HasPrefix(r.Verdict, "Probably fine at 1.2") {
		t.Errorf("%s, with warnings %v", r.Verdict, r.Warnings)
	}
}
