package trace

import (
	"fmt"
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
