package trace

import (
	"fmt"
	"math"
	"strings"
	"testing"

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
