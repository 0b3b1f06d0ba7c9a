package geo

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/report"
	_ "ulpscope/internal/testkit/seeded"
	"ulpscope/internal/tool"
)

func compute(t rapid.TB, query string) *report.Report {
	t.Helper()
	r, err := Geo.Compute(context.Background(), query, tool.Env{})
	if err != nil {
		t.Fatalf("%s: %v", query, err)
	}
	return r
}

// agrees allows a millionth of a step, and a micrometre in a coordinate.
func agrees(got, want any) bool {
	switch want := want.(type) {
	case []any:
		list, _ := got.([]any)
		return slices.EqualFunc(list, want, func(x, y any) bool { return math.Abs(x.(float64)-y.(float64)) <= 1e-6 })
	case float64:
		x, isNumber := got.(float64)
		return isNumber && math.Abs(x-want) <= 1e-6*math.Abs(want)+1e-320
	}
	return got == want
}

// The values in the file come from GeographicLib 2.1.2 and PROJ 9.1.1.
func TestKnownPlaces(t *testing.T) {
	rows, err := os.ReadFile("testdata/places.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for row := range strings.Lines(string(rows)) {
		var want struct {
			Params map[string]string
			Values map[string]any
		}
		if err := json.Unmarshal([]byte(row), &want); err != nil {
			t.Fatal(err)
		}
		r := compute(t, url.Values{"at": {want.Params["at"]}, "digits": {want.Params["digits"]}}.Encode())
		for key, value := range want.Values {
			if got, _ := r.Value(key); !agrees(report.Portable(got.Data), value) {
				t.Errorf("%s: %s is %v, want %v", r.Link, key, got.Data, value)
			}
		}
	}
}

func TestPlacesAsPeopleWriteThem(t *testing.T) {
	for _, text := range []string{
		"37.5, -122.25", "37.5 −122.25", "37.5,-122.25", "[37.5; -122.25]", "37,5 -122,25", "37,5, -122,25", "37,500; -122,250",
		"37.5N 122.25W", "37.5N122.25W", "w122.25 n37.5", "37.5° north, 122.25° west", "37.5N, -122.25", "3.75e1, -1.2225e2",
		`37°30'00"N 122°15'00"W`, "37º 30’ 0” N, 122º 15’ 0” W", "37°30′0′′ -122°15′", "37:30:00N 122:15:00W",
		"37 30 0, -122 15 0", "N 37 30 W 122 15", `37 deg 30' 0.00" N, 122 deg 15' 0.00" W`, "37.5°N / 122.25°W",
		`{"lng": -122.25, "lat": 37.5}`, "lat=37.5 lon=-122.25", "Latitude: 37.5\nLongitude: -122.25",
		"new LatLng(37.5f, -122.25f)", "LngLat(-122.25, 37.5)", "POINT(-122.25 37.5)", "geo:37.5,-122.25",
	} {
		if c, err := parseCoordinates(text); err != nil || c.typed() != "37.5, -122.25" {
			t.Errorf("%s is read as %v: %v", text, c.latitude.degrees, err)
		}
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"37.7749": "not two", "1, 2, 3": "not two", "1,2,3": "not two", "1 2 3 4": "not two", "1e-5": "not two", "1/60": "not two",
		"37.5°30' 1°": "not two", "12abc, 3": "not two", "nan, 0": "not two", "37 N 122": "not two",
		"37°N 122°S": "same axis", "-37°S 122°E": "a sign and a compass letter", "lat 3E, lon 4": "disagree",
		"37°60'N 1°E": "below 60", `1°2'60"N 1°E`: "below 60", "90.0001, 0": "−90 to 90", "0, 180.0001": "−180 to 180",
		"1e999999999, 0": "−90 to 90", strings.Repeat("1", 500): "too long",
	} {
		if _, err := parseCoordinates(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", text, err, want)
		}
	}
}

func TestLongitudeFirstIsRefusedWithTheOtherOrderOffered(t *testing.T) {
	_, err := Geo.Compute(t.Context(), "at=-122.4194, 37.7749&tolerance=2m", tool.Env{})
	fixes := tool.AsError(err).Fixes
	if len(fixes) != 1 {
		t.Fatalf("%v offers %v", err, fixes)
	}
	fixed := compute(t, strings.TrimPrefix(fixes[0].URL, "/geo?"))
	if latitude, _ := fixed.Value("latitude"); latitude.Data != 37.7749 || fixed.Params["tolerance"] != "2m" {
		t.Errorf("the fix leads to %s", fixed.Link)
	}
}

func TestRecognise(t *testing.T) {
	for text, want := range map[string]string{
		"37.7749, -122.4194": "37.7749, -122.4194", "[-122.4194, 37.7749]": "37.7749, -122.4194", "48°N 2°E": "48°N 2°E",
		"(37.7749, -122.4194, 16.5)": "37.7749, -122.4194", "-33.8568,151.2153,0": "-33.8568,151.2153",
		"10, 20": "", "1.5, 2.25": "", "1.2345, 2.3456, 3.4567": "", "200.1234, 300.1234": "", "3.14159": "", "1e5": "", "0,1234": "",
	} {
		if link, ok := Recognise(text); ok != (want != "") || ok && link != linkTo(want) {
			t.Errorf("%s leads to %q, want %q", text, link, want)
		}
	}
	for text, want := range map[string]bool{"-122.4194": true, "122°W": true, "122": false, "200.1234": false, "1 2 3.4567": false} {
		if _, ok := RecogniseLongitude(text); ok != want {
			t.Errorf("%s is taken for a longitude: %v", text, ok)
		}
	}
}

func TestTheWinnerKeepsTheToleranceAndNothingSmallerDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tolerance := math.Pow10(rapid.IntRange(-11, 3).Draw(t, "decade"))
		latitude, longitude := rapid.Float64Range(-90, 90).Draw(t, "latitude"), rapid.Float64Range(-180, 180).Draw(t, "longitude")
		r := compute(t, fmt.Sprintf("at=%.9f, %.9f&tolerance=%f", latitude, longitude, tolerance*1e9)+"nm")
		winner, _ := r.Value("smallest")
		var want any
		for _, row := range r.Tables()[0].Rows {
			key, worst, moved := row.Cells[0].Data, row.Cells[5].Data.(float64), row.Cells[6].Data.(float64)
			if moved > worst*(1+1e-9) {
				t.Errorf("%s moves the place by %v, past its worst of %v", key, moved, worst)
			}
			if want == nil && key != "decimal" && worst <= tolerance {
				want = key
			}
		}
		if winner.Data != want || strings.HasPrefix(r.Verdict, "Floats are enough") != (want == "f32") {
			t.Errorf("%v wins, want %v: %s", winner.Data, want, r.Verdict)
		}
		for _, chart := range r.Charts() {
			chart.Draw(320)
		}
	})
}

// At the equator a degree of latitude is 110,574 m and one of longitude 111,319 m, so a cell's half diagonal is 78,452 m.
func TestWorkedFigures(t *testing.T) {
	for tolerance, places := range map[string]int{"7.85mm": 7, "7.84mm": 8, "79km": 0} {
		if got, _ := compute(t, "at=0,0&tolerance="+tolerance).Value("digits_needed"); got.Data != places {
			t.Errorf("%s needs %v places, want %d", tolerance, got.Data, places)
		}
	}
	if got, _ := compute(t, "digits=6").Value("f32_error"); math.Abs(got.Data.(float64)-111_319.49*0x1p-17) > 1e-6 {
		t.Errorf("floats are at worst %v off", got.Data)
	}
	// San Francisco's ECEF coordinates have gaps of 0.25, 0.5 and 0.25 m.
	if ecef := compute(t, "").Tables()[0].Rows[3]; ecef.Cells[0].Data != "ecef" || ecef.Cells[5].Data != math.Sqrt(0.375)/2 {
		t.Errorf("%v", ecef.Cells)
	}
	// Below 131,072 m the gap is 7.8 mm, and half a cell's diagonal 5.5 mm. Above it that is 11 mm.
	if reach := localReach(0.01); reach != 131_072 {
		t.Errorf("offsets hold a centimetre for %v m", reach)
	}
	if r := compute(t, "at=51.4779, -0.0015&tolerance=50cm"); !strings.Contains(r.Detail, "does not hold everywhere") {
		t.Errorf("Greenwich: %s %s", r.Verdict, r.Detail)
	}
}

func FuzzParseCoordinates(f *testing.F) {
	for _, seed := range []string{"37.7749, -122.4194", `37°46'29.6"N 122°25'09.8"W`, "52,5163; 13,3777", `{"lat":1,"lon":2}`, "1e-999999,0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		Recognise(text)
		RecogniseLongitude(text)
		c, err := parseCoordinates(text)
		if err != nil {
			return
		}
		if again, err := parseCoordinates(c.typed()); err != nil || again.latitude.float() != c.latitude.float() {
			t.Errorf("%q is written as %q, which does not read back: %v", text, c.typed(), err)
		}
	})
}
