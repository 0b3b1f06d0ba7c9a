package number

import (
	"fmt"
	"slices"
	"testing"
)

func floatsOf(numbers []Number) []float64 {
	var values []float64
	for _, n := range numbers {
		values = append(values, n.Float64())
	}
	return values
}

// offered is the other reading that a reader's one note offers.
func offered(r Reader) string {
	if len(r.Notes) != 1 {
		return fmt.Sprint(len(r.Notes), " notes")
	}
	return r.Notes[0].New
}

const quiet = "0 notes"

func TestDurationsAddUp(t *testing.T) {
	for text, want := range map[string]float64{
		"1h30m": 5400, "1 h 30 min": 5400, "2d 3h 4m 5.5s": 183845.5, "1 hour and 30 minutes": 5400, "30m": 1800,
		"1:30:00": 5400, "100:00:00.25": 360000.25, "-1m30s": -90, "1s500ms": 1.5, "1e3ms": 1,
	} {
		if got, err := (&Reader{Units: Durations}).Number(text); err != nil || got.Float64() != want {
			t.Errorf("%q = %v, %v; want %v", text, got.Float64(), err, want)
		}
	}
	for _, text := range []string{"1h30", "30m1h", "1h1h", "1:30", "1:75:00", "1h-30m", "1h30x"} {
		if got, err := (&Reader{Units: Durations}).Number(text); err == nil {
			t.Errorf("%q was read as %v", text, got.Float64())
		}
	}
}

func TestPositionsWithUnitsAndPairs(t *testing.T) {
	for _, c := range []struct {
		text  string
		want  []float64
		other string
	}{
		{"(300000, 300000, 5000) cm", []float64{3000, 3000, 50}, quiet},
		{"Vector3(1f, 2f, 3f)KM", []float64{1000, 2000, 3000}, quiet},
		{"(5) km", []float64{5000, 5000, 5000}, quiet},
		{"300000, 300000, 5000 cm", []float64{300000, 300000, 50}, "(300000, 300000, 5000) cm"},
		{"1 2 3km", []float64{1, 2, 3000}, "(1, 2, 3) km"},
		{"1km, 2, 3km", []float64{1000, 2, 3000}, quiet},
		{"0, 0, 3km", []float64{0, 0, 3000}, quiet},
		{"1, 2, 3 m", []float64{1, 2, 3}, quiet},
		{"(1200, 3400)", []float64{1200, 3400, 0}, quiet},
		{"[1.5,2.5] km", []float64{1500, 2500, 0}, quiet},
		{"X=1 Y=2", []float64{1, 2, 0}, quiet},
		{"(1,5)", []float64{1, 5, 0}, "1,5"},
		{"(30 000)", []float64{30000, 30000, 30000}, quiet},
		{"（１，2，3）", []float64{1, 2, 3}, quiet},
		{"1、2、3", []float64{1, 2, 3}, quiet},
	} {
		r := Reader{Units: Lengths(one)}
		got, err := r.Point(c.text)
		if err != nil || !slices.Equal(floatsOf(got), c.want) || offered(r) != c.other {
			t.Errorf("%q = %v, %v, offering %q", c.text, floatsOf(got), err, offered(r))
		}
		if c.other == quiet {
			continue
		}
		r = Reader{Units: Lengths(one)}
		if other, err := r.Point(c.other); err != nil || r.Notes != nil || slices.Equal(floatsOf(other), c.want) {
			t.Errorf("%q is no other reading of %q: %v", c.other, c.text, err)
		}
	}
	for _, text := range []string{"(1, 2, 3) parsecs", "(1km, 2, 3) cm"} {
		if got, err := (&Reader{Units: Lengths(one)}).Point(text); err == nil {
			t.Errorf("%q was read as %v", text, floatsOf(got))
		}
	}
}

func TestLists(t *testing.T) {
	for _, c := range []struct {
		text  string
		want  []float64
		other string
	}{
		{"0°; 30°", []float64{0, 30}, quiet},
		{"0, 30", []float64{0, 30}, quiet},
		{"0,5; 1,5;", []float64{0.5, 1.5}, quiet},
		{"0；30", []float64{0, 30}, quiet},
		{"0,100", []float64{0.1}, "0; 100"},
		{"1,100", []float64{1100}, "1; 100"},
	} {
		r := Reader{Units: Degrees}
		got, err := r.List(c.text)
		if err != nil || !slices.Equal(floatsOf(got), c.want) || offered(r) != c.other {
			t.Errorf("%q = %v, %v, offering %q", c.text, floatsOf(got), err, offered(r))
		}
	}
}

func FuzzListAndDuration(f *testing.F) {
	for _, seed := range []string{"1h30m", "1:30:00.5", "0,100", "1; 2d, 3", "1e99999s", "-2d 3h;"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r := Reader{Units: Durations}
		numbers, err := r.List(text)
		if err != nil && numbers != nil {
			t.Fatalf("%q was half read: %v", text, err)
		}
		for _, n := range numbers {
			if n.Abs != nil && n.Abs.Sign() < 0 {
				t.Fatalf("%q has a negative magnitude", text)
			}
		}
	})
}
