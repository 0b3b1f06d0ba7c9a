package trace

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

func TestTimesAreReadInTheirUnit(t *testing.T) {
	for _, c := range []struct {
		name        string
		first, step float64
		query       string
	}{
		{"Time (s)", 2, 0.04, "&tick=25"},
		{"time_s", 0, 2, "&tick=0.5"},
		{"time [ms]", 0, 40, "&tick=25"},
		{"elapsedMs", 0.25, 40, "&tick=25&tick_column=elapsedms"},
		{"TIME_US", 7, 40_000, "&tick=25&tick_column=1"},
		{"timestamp", 1.7e12, 40, "&tick=25"},
		{"timestamp", 1.7e18, 4e7, "&tick=25"},
		{"tick", 1.7e12, 1, ""},
		{"steps", 5, 1, "&tick_column=steps"},
	} {
		f := files{"a": rows(c.name+",id,x,y", func(tick, entity int) string {
			return fmt.Sprintf("%.2f,%d,%s", c.first+c.step*float64(tick), entity, walk(tick, entity))
		})}
		if got := value(f.compute(t, "file=a"+c.query), "packets"); got != 34 {
			t.Errorf("%v: %v packets, want 34", c, got)
		}
	}
}

func TestUnitsAndLetterCaseDoNotPartAField(t *testing.T) {
	f := files{"a": rows("tick,id,Pos_X (m),pos_y (m),Yaw (deg),pitch [rad]", func(tick, entity int) string {
		return fmt.Sprintf("%d,%d,0.5,1.5,%d.5,0.5", tick, entity, 9*tick)
	})}
	want := `Pos fixed min=-0.5 max=2.5 resolution=1/512 count=2 from=Pos_X%20(m),pos_y%20(m)
Yaw fixed min=0 max=360 resolution=360/362 from=Yaw%20(deg)
pitch fixed min=-0.5 max=1.5 resolution=1/512 from=pitch%20[rad]`
	if got := fieldLines(f.compute(t, "file=a")); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestOneColumnIsNotBothTickAndEntity(t *testing.T) {
	for param, column := range map[string]string{"entity_column": "tick", "tick_column": "entity"} {
		_, err := Trace.Compute(t.Context(), "file=a&"+param+"="+column, files{"a": walkers}.env())
		if err == nil || tool.AsError(err).Param != param || !strings.Contains(err.Error(), "cannot be both") {
			t.Errorf("%s=%s: %v", param, column, err)
		}
	}
}

func TestAColumnInAnotherUnitIsFlagged(t *testing.T) {
	f := files{"a": strings.Replace(walkers, "pos_x,pos_y", "pos_x (cm),pos_y (cm)", 1)}
	differs, found := f.compute(t, "file=a&tolerances=pos=1mm").Warning("unit-differs")
	if !found {
		t.Fatal("no warning")
	}
	if fixed := f.compute(t, differs.Fix.URL); warnings(fixed) != "tuned-here" || !strings.Contains(fieldLines(fixed), "resolution=0.199") {
		t.Errorf("the fix gives %s, and %s", fieldLines(fixed), warnings(fixed))
	}
}

func TestASecondRecordingAloneAsksForTheFirst(t *testing.T) {
	_, err := Trace.Compute(t.Context(), "test_file=a", files{"a": walkers}.env())
	if err == nil || tool.AsError(err).Param != "file" {
		t.Errorf("got %v", err)
	}
}

func TestAWholeBandwidthIsExact(t *testing.T) {
	f := files{"a": walkers}
	for lag := 1; lag <= 12; lag++ {
		packets := 40 - lag // so that a second holds every packet once
		r := f.compute(t, fmt.Sprintf("file=a&lag=%d&tick=%d&clients=3", lag, packets))
		want := 3 * (math.Round(value(r, "mean_bytes").(float64)*float64(packets)) + float64(28*packets))
		if got := value(r, "bytes_per_second"); got != want {
			t.Errorf("lag %d: %v, want %v", lag, got, want)
		}
	}
}

func TestOnlyItsOwnLanguagesAreListedButAnyOpens(t *testing.T) {
	r := files{"a": walkers}.compute(t, "file=a&code_language=python")
	if listed := len(Trace.Param("code_language").Kind.Options); listed != 5 || value(r, "source_c") == nil {
		t.Errorf("%d languages are listed", listed)
	}
}

// sameFigures checks that a recording gives the figures of walkers.
func sameFigures(t *testing.T, name, text, query string) *report.Report {
	t.Helper()
	f := files{"a": text, "walkers": walkers}
	got, want := f.compute(t, "file=a&tolerances=pos=0.001"+query), f.compute(t, "file=walkers")
	for _, key := range []string{"packets", "mean_bytes", "peak_bytes", "first_bytes", "entities"} {
		if value(got, key) != value(want, key) {
			t.Errorf("%s: %s is %v, want %v", name, key, value(got, key), value(want, key))
		}
	}
	return got
}

func TestIDsAreToldApartAsTheyAreSpelt(t *testing.T) {
	for ids, want := range map[string]string{ // each in the order of its slots
		"5 1000 1e3 2e3":                "ids-alike tuned-here",
		"7 8 007 07":                    "ids-alike tuned-here",
		"1.1 1.10 1.2 1.3":              "ids-alike tuned-here",
		"16 0x10 12f 1d":                "ids-alike tuned-here",
		"Ann Bob ann cy":                "ids-alike tuned-here",
		"10e1 1e3 a7f b00":              "tuned-here",
		"000 001 002 003":               "tuned-here",
		"0.0e+00 1.0e+00 2.0e+00 3e+00": "tuned-here",
		"Average Max Sum Total":         "tuned-here",
		"Ann Bob Total Zoe":             "tuned-here",
	} {
		id := strings.Fields(ids)
		byTick := rows("tick,id,x,y", func(tick, e int) string { return fmt.Sprintf("%d,%s,%s", tick, id[e], walk(tick, e)) })
		byEntity := rows("who,tick,x,y", func(high, low int) string {
			tick, e := (4*high+low)%40, high/10
			return fmt.Sprintf("%s,%d,%s", id[e], tick, walk(tick, e))
		})
		for text, query := range map[string]string{byTick: "", byEntity: "&entity_column=1"} {
			if got := warnings(sameFigures(t, ids+query, text, query)); got != want {
				t.Errorf("%s%s: warnings are %q", ids, query, got)
			}
		}
	}
	sameFigures(t, "2.0 beside 2", strings.ReplaceAll(walkers, "7,2,", "7,2.0,"), "")
}

func TestAFooterIsSkippedAloud(t *testing.T) {
	for _, footer := range []string{"Total,,345,12", "39,Total,345,12", "Total,Total,345,12"} {
		if got := warnings(sameFigures(t, footer, walkers+footer, "")); got != "rows-skipped tuned-here" {
			t.Errorf("%s: warnings are %q", footer, got)
		}
	}
}

func TestDatesAndTimesBecomeTicks(t *testing.T) {
	start := time.Date(2025, 12, 31, 22, 59, 59, 500e6, time.UTC)
	for _, c := range []struct{ column, layout string }{
		{"tick", time.RFC3339Nano},
		{"time_ms", "2006-01-02T15:04:05.0000000-07:00"},
		{"timestamp", "2006-01-02 15:04:05.000-0700"},
		{"DateTime", "2006-01-02 15:04:05.999999999 -0700 MST"},
		{"time", "2006-01-02 15:04:05.000000"},
		{"time", `"2006-01-02 15:04:05,000"`},
		{"time", "15:04:05.000"},
	} {
		sameFigures(t, c.layout, rows(c.column+",id,x,y", func(tick, entity int) string {
			when := start.Add(time.Duration(tick) * 40 * time.Millisecond)
			if strings.Contains(c.layout, "07") { // each entity has its own zone, and one sees the year end
				when = when.In(time.FixedZone("ABC", 3600*entity))
			}
			return fmt.Sprintf("%s,%d,%s", when.Format(c.layout), entity, walk(tick, entity))
		}), "&tick=25")
	}
}

func TestDatesBesideTicksAreNotSent(t *testing.T) {
	text := rows("timestamp,tick,id,x,y", func(tick, entity int) string {
		return fmt.Sprintf("2025-03-04T10:00:%02dZ,%d,%d,%s", tick, tick, entity, walk(tick, entity))
	})
	if got := warnings(sameFigures(t, "dates", text, "")); got != "column-ignored tuned-here" {
		t.Errorf("warnings are %q", got)
	}
}

func TestJSONMayListEachTicksEntities(t *testing.T) {
	for name, c := range map[string]struct{ document, record, entity, between string }{
		"lines":        {"%s", `{"tick": %d, "entities": [%s]}`, `{"id": %d, "pos": [%s]}`, "\n"},
		"tick last":    {"%s", `{"all": [%[2]s], "tick": %[1]d}`, `{"pos": [%[2]s], "id": %[1]d}`, "\n"},
		"no ids":       {"%s", `{"frame": %d, "world": {"cars": [%s]}}`, `{"pos": [%[2]s]}`, "\n"},
		"by number":    {"%s", `{"tick": %d, "cars": {%s}}`, `"%d": {"pos": [%s]}`, "\n"},
		"by name":      {"%s", `{"tick": %d, "players": {%s}}`, `"mr. %d": {"pos": [%s]}`, "\n"},
		"an array":     {"[%s]", `{"tick": %d, "entities": [%s]}`, `{"id": %d, "pos": [%s]}`, ","},
		"a document":   {`{"v": 2, "ticks": [%s]}`, `{"tick": %d, "e": [%s]}`, `{"id": %d, "pos": [%s]}`, ","},
		"array lines":  {"%s", `[%[2]s]`, `{"tick": %[3]d, "id": %[1]d, "pos": [%[2]s]}`, "\n"},
		"wrapped rows": {`{"rows": [%s]}`, `%[2]s`, `{"tick": %[3]d, "id": %[1]d, "pos": [%[2]s]}`, ","},
		"long lines": {
			"%s", `{"e": [%[2]s],` + strings.Repeat(" ", 70_000) + `"tick": %[1]d}`, `{"id": %d, "pos": [%s]}`, "\n",
		},
	} {
		var records []string
		for tick := range 40 {
			var entities []string
			for e := range 4 {
				text, _, _ := strings.Cut(fmt.Sprintf(c.entity, e, walk(tick, e), tick), "%!(EXTRA")
				entities = append(entities, text)
			}
			records = append(records, fmt.Sprintf(c.record, tick, strings.Join(entities, ", ")))
		}
		text := fmt.Sprintf(c.document, strings.Join(records, c.between))
		if got := warnings(sameFigures(t, name, text, "")); got != "tuned-here" {
			t.Errorf("%s: warnings are %q", name, got)
		}
	}
}

func TestOtherShapesOfRecordAreFlagged(t *testing.T) {
	for record, want := range map[string]string{
		`{"tick": %d, "cars": [{"x": 1}, {"x": 2}], "events": [{"kind": 3}]}`: "rows-skipped tuned-here",
		`{"tick": %d, "pos": [[1, 2], [3, 4]]}`:                               "maybe-several tuned-here",
		`{"tick": %d, "id": [7, 9], "x": [3, 4]}`:                             "maybe-several tuned-here",
		`{"tick": %d, "p1_x": 1, "p2_x": 2}`:                                  "maybe-several tuned-here",
		`{"tick": %d, "id": 3, "cars": [{"x": 1}, {"x": 2}]}`:                 "maybe-several tuned-here",
		`{"tick": %d, "body": {"pos": {"x": 1}, "vel": [1, 2, 3]}}`:           "tuned-here",
	} {
		var text strings.Builder
		for tick := range 9 {
			fmt.Fprintf(&text, record+"\n", tick)
		}
		if got := warnings(files{"a": text.String()}.compute(t, "file=a")); got != want {
			t.Errorf("%s: warnings are %q", record, got)
		}
	}
}
