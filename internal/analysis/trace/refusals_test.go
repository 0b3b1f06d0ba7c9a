package trace

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"ulpscope/internal/tool"
)

func TestBadInputNamesThePlaceAndTheCure(t *testing.T) {
	var crowd, wide strings.Builder
	for i := range 65_537 {
		fmt.Fprintf(&crowd, "%d,%d,1\n", i%9, i)
	}
	for i := range 300 {
		fmt.Fprint(&wide, ",c", i)
	}
	schema := func(text string) string { return "&fields=" + url.QueryEscape(text) }
	tuned := schema("x bool from=pos_x\n@model 1 entities=2 lag=6 lanes=1\n@status 0\n@lane 0 - 0 0 0")
	for _, c := range []struct{ text, query, param, want string }{
		{walkers + "3,2,1,1\n", "", "file", "Row 162 repeats entity “2” at tick 3, which row 16 has"},
		{walkers + "40,2,oops,1\n", "", "file", "Row 162, column “pos_x”"},
		{walkers + "40,2,NaN,1\n", "", "file", "Row 162, column “pos_x”"},
		{walkers + "40,2,,1\n", "", "file", "Row 162, column “pos_x” has no number"},
		{walkers + "40,2,1,1e39\n", "", "file", "Row 162, column “pos_y”"},
		{walkers + "40,,1,1\n", "", "file", "Row 162, column “entity” is empty"},
		{walkers + "soon,2,1,1\n", "", "file", "Row 162, column “tick”"},
		{walkers + "40.5,2,1,1\n", "", "file", "Row 162, column “tick”"},
		{walkers + "1e9,2,1,1\n", "", "file", "10 million ticks"},
		{walkers + "900000,2,1,1\n", "&entities=60000", "file", "a billion"},
		{"", "", "file", "has no rows"},
		{"tick,entity,x\n", "", "file", "has no rows"},
		{"time,x\n04/03/2025 10:00:00,1\n04/03/2025 10:00:09,1\n", "", "file", "Write times as 2025-03-04T"},
		{"time,x\n2025-03-04T10:00:00,1\n7,1\n", "", "file", "both dates and numbers"},
		{walkers, "&lag=40", "file", "it spans 40 ticks, and lag is 40"},
		{"x,y\n1,2\n", "", "file", "No column is called tick or frame"},
		{"tick,who,x\n0,1,2\n0,2,2\n9,1,1\n", "", "file", "entity_column"},
		{"tick,id,team\n0,1,red\n9,1,red\n", "", "file", "nothing to send"},
		{"tick,x,x\n0,1,2\n9,1,2\n", "", "file", "Two columns are called “x”"},
		{"tick,id,x\n" + crowd.String(), "", "file", "limit of 65,536 entities"},
		{"tick" + wide.String() + "\n0" + strings.Repeat(",2", 300) + "\n9" + strings.Repeat(",2", 300), "", "file", "too many columns"},
		{walkers, "&test_file=other", "test_file", "pos is read from “pos_y”"},
		{walkers, "&tick_column=step", "tick_column", "no column “step”"},
		{walkers, "&entity_column=who", "entity_column", "no column “who”"},
		{walkers, "&entities=3", "entities", "has 4 entities"},
		{walkers, "&tolerances=rot=1", "tolerances", "Its fields are pos"},
		{walkers, "&tolerances=pos=-1", "tolerances", "no tolerance"},
		{walkers, "&tolerances=1mm", "tolerances", "field=size"},
		{walkers, "&tolerances=pos=1+pos=2", "tolerances", "twice"},
		{walkers, "&tolerances=pos=1" + tuned, "fields", "exclude each other"},
		{walkers, tuned, "file", "Raise entities="},
		{walkers, tuned + "&entities=9", "entities", "tuned for 2 slots"},
		{walkers, schema("x int min=0 max=9 from=pos_x"), "file", "x sends whole numbers"},
		{walkers, schema("x bool from=nowhere"), "fields", "x is read from “nowhere”"},
	} {
		_, err := Trace.Compute(t.Context(), "file=a"+c.query, files{"a": c.text, "other": "tick,pos_x\n0,1\n9,1\n"}.env())
		if err == nil {
			t.Errorf("no error, want %q", c.want)
		} else if refusal := tool.AsError(err); refusal.Param != c.param || !strings.Contains(refusal.Message, c.want) {
			t.Errorf("%s: %s\nwant %s: %s", refusal.Param, refusal.Message, c.param, c.want)
		}
	}
}
