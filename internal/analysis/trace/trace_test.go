package trace

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// files are uploads, by id.
type files map[string]string

func (f files) env() tool.Env {
	return tool.Env{Open: func(id string) (tool.Files, error) {
		return tool.Files{FS: fstest.MapFS{"trace.csv": {Data: []byte(f[id])}}, Main: "trace.csv"}, nil
	}}
}

func (f files) compute(t *testing.T, query string) *report.Report {
	t.Helper()
	r, err := Trace.Compute(t.Context(), strings.TrimPrefix(query, "/trace?"), f.env())
	if err != nil {
		t.Fatalf("%.200s: %v", query, err)
	}
	for _, section := range r.Sections {
		for _, block := range section.Blocks() {
			if figure, ok := block.(report.Figure); ok && strings.Contains(fmt.Sprint(figure.Draw(300).Frames), "NaN") {
				t.Errorf("%.200s: %s draws a NaN", query, section.ID)
			}
		}
	}
	return r
}

func value(r *report.Report, key string) any {
	v, _ := r.Value(key)
	if lazy, ok := v.Data.(report.Lazy); ok {
		return lazy()
	}
	return v.Data
}

func warnings(r *report.Report) string {
	var codes []string
	for _, warning := range r.Warnings {
		codes = append(codes, warning.Code)
	}
	slices.Sort(codes)
	return strings.Join(codes, " ")
}

func fieldLines(r *report.Report) string {
	lines, _, _ := strings.Cut(value(r, "schema").(string), "\n@")
	return lines
}

// rows writes a header, and a row for each of 4 entities at each of 40 ticks.
func rows(header string, row func(tick, entity int) string) string {
	lines := []string{header}
	for i := range 160 {
		lines = append(lines, row(i/4, i%4))
	}
	return strings.TrimSpace(strings.Join(lines, "\n")) + "\n"
}

func walk(tick, entity int) string {
	return fmt.Sprintf("%.4f,%.4f", float64(entity)+float64(tick*tick)/800, math.Sin(float64(tick+entity)/9))
}

var walkers = rows("tick,entity,pos_x,pos_y", func(tick, entity int) string { return fmt.Sprintf("%d,%d,%s", tick, entity, walk(tick, entity)) })

func TestColumnsAreGroupedIntoFields(t *testing.T) {
	f := files{"a": rows("Frame,id,y,x,qw,qx,qy,qz,tint.x,tint.y,tint.z,tint.w,aim yaw,ammo,alive,index,team", func(tick, entity int) string {
		sin, cos := math.Sincos(float64(tick) / 10)
		return fmt.Sprintf("%d,%d,0.5,%v,%.4f,0,0,%.4f,1,2,3,4.5,%v,%d,%d,7,red", 100+tick, entity, float64(entity)/2, cos, sin, 9*float64(tick)+0.5, 10+entity, tick%2)
	})}
	r := f.compute(t, "file=a&tolerances=pos=1mm,+aim_yaw=0.09°")
	want := `pos fixed min=-1.5 max=3 resolution=1/512 count=2 from=x,y
q quat-smallest-three bits=10 from=qx,qy,qz,qw
tint fixed min=-3 max=8 resolution=1/512 count=4 from=tint.x,tint.y,tint.z,tint.w
aim_yaw fixed min=0 max=360 resolution=360/2048 from=aim%20yaw
ammo int min=7 max=16 from=ammo
alive bool from=alive
index int min=0 max=14 from=index`
	if got := fieldLines(r); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if got := warnings(r); got != "column-ignored tolerance-assumed tuned-here" {
		t.Errorf("warnings: %s", got)
	}
	assumed, _ := r.Warning("tolerance-assumed")
	if fixed := f.compute(t, assumed.Fix.URL); warnings(fixed) != "column-ignored tuned-here" || value(fixed, "schema") != value(r, "schema") {
		t.Errorf("%s gives %s", assumed.Fix.URL, warnings(fixed))
	}
}

func TestEveryFormOfARecordingGivesTheSameResult(t *testing.T) {
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	fmt.Fprint(zipper, walkers)
	zipper.Close()
	lines := strings.Split(strings.TrimSpace(walkers), "\n")
	rand.New(rand.NewPCG(1, 2)).Shuffle(160, func(i, j int) { lines[i+1], lines[j+1] = lines[j+1], lines[i+1] })
	f := files{
		"plain":    walkers,
		"zipped":   zipped.String(),
		"shuffled": strings.Join(lines, "\r\n"),
		"german":   strings.NewReplacer(",", ";", ".", ",").Replace(walkers),
		"json": rows("", func(tick, entity int) string {
			return fmt.Sprintf(`{"tick": %d, "id": %d, "pos": [%s]}`, tick, entity, walk(tick, entity))
		}),
		"names": rows("when,who,pos_x,pos_y", func(tick, entity int) string {
			return fmt.Sprintf("%.4f,bot %c,%s", 12.5+float64(tick)/25, 'a'+entity, walk(tick, entity))
		}),
		"sparse": rows("time_ms,id,pos_x,pos_y", func(tick, entity int) string {
			return fmt.Sprintf("%d,7656119800000000%d,%s", 40*tick, entity, walk(tick, entity))
		}),
	}
	want := f.compute(t, "file=plain")
	for _, query := range []string{"zipped", "shuffled", "german", "json", "names&tick_column=when&entity_column=who&tick=25", "sparse&tick=25"} {
		got := f.compute(t, "file="+query)
		for _, key := range []string{"packets", "mean_bytes", "peak_bytes", "first_bytes", "entities"} {
			if value(got, key) != value(want, key) {
				t.Errorf("%s: %s is %v, want %v", query, key, value(got, key), value(want, key))
			}
		}
	}
}

func TestACheckedInSchemaIsNotTunedAgain(t *testing.T) {
	f := files{"a": walkers, "b": strings.ReplaceAll(walkers, ",0.", ",1.")}
	tuned := f.compute(t, "file=a&test_file=b&tolerances=pos=0.01")
	fields := "fields=" + url.QueryEscape(value(tuned, "schema").(string))
	for _, query := range []string{"", "&file=b", "&file=a&lag=11", "&test_file=b", "&file=a&test_file=b"} {
		r := f.compute(t, fields+query)
		for _, key := range []string{"schema", "baseline_bytes", "source_c", "source_csharp", "source_go", "source_rust", "source_typescript"} {
			if value(r, key) == nil || value(r, key) != value(tuned, key) {
				t.Errorf("%q changes %s", query, key)
			}
		}
		if strings.HasSuffix(query, "=b") && value(r, "mean_bytes") != value(tuned, "mean_bytes") || warnings(r) != "" {
			t.Errorf("%q: %v bytes, and warnings %q", query, value(r, "mean_bytes"), warnings(r))
		}
	}
	if r := f.compute(t, "file=a&test_file=b&fields="+url.QueryEscape(fieldLines(tuned))); value(r, "schema") != value(tuned, "schema") {
		t.Error("the same fields are tuned differently")
	}
}

func TestMoreHeadroomCuresClamping(t *testing.T) {
	f := files{"a": walkers, "b": walkers + "40,0,77.5,-3\n"}
	r := f.compute(t, "file=a&test_file=b&tolerances=pos=1mm")
	clamped, _ := r.Warning("clamped")
	if !strings.Contains(clamped.Message, "row 162") || !strings.Contains(r.Verdict, "pos leaves its range") {
		t.Fatalf("%q, %q", r.Verdict, clamped.Message)
	}
	if got := warnings(f.compute(t, clamped.Fix.URL)); got != "" {
		t.Errorf("the fix leaves %s", got)
	}
}

func TestDoubtfulRecordingsAreFlagged(t *testing.T) {
	for code, c := range map[string]struct{ text, query string }{
		"ids-renumbered": {walkers + "40,9,1,1\n", "&entities=5"},
		"ticks-empty":    {"tick,x\n0,1\n3,2\n6,3\n9,4\n", ""},
		"maybe-radians":  {"tick,yaw\n0,0.1\n1,3.1\n", "&lag=1"},
		"float32-coarse": {"tick,x\n0,6378137.001\n1,6378137.002\n", "&lag=1"},
		"clamped":        {rows("tick,id,qx,qy,qz,qw", func(tick, entity int) string { return fmt.Sprint(tick, ",", entity, ",0,0,0,", min(tick+entity, 1)) }), ""},
	} {
		if got := warnings((files{"a": c.text}).compute(t, "file=a"+c.query)); !strings.Contains(got, code) {
			t.Errorf("warnings are %q, want %s", got, code)
		}
	}
}

func TestAProposalFitsItsBudget(t *testing.T) {
	f := files{"a": walkers}
	untuned := "&fields=" + url.QueryEscape("pos fixed min=-9 max=9 resolution=0.001 count=2 from=pos_x,pos_y")
	for _, query := range []string{"budget=1.5", "budget=2.5", "budget=9", "budget=1.5" + untuned} {
		r := f.compute(t, "file=a&overhead=0&"+query)
		taken := f.compute(t, r.Sections[0].Actions[0].URL)
		over, warns := r.Warning("over-budget")
		if warns != strings.HasPrefix(r.Verdict, "Over") || warns && over.Fix.URL != r.Sections[0].Actions[0].URL {
			t.Errorf("%s: %s, with the fix %q", query, r.Verdict, over.Fix.URL)
		}
		if value(taken, "mean_bytes") != value(r, "budget_mean_bytes") || !strings.HasPrefix(taken.Verdict, "Within budget") {
			t.Errorf("%s promised %v bytes, and gives %v: %s", query, value(r, "budget_mean_bytes"), value(taken, "mean_bytes"), taken.Verdict)
		}
	}
	if r := f.compute(t, "file=a&budget=5"); value(r, "budget_fits") != false || !strings.HasPrefix(r.Verdict, "Over budget") {
		t.Errorf("a budget below the headers: %s", r.Verdict)
	}
}

func TestOddRecordingsGiveAPage(t *testing.T) {
	for _, text := range []string{
		"tick,x\n0,1.5\n6,1.5\n",
		"tick,on\n0,1\n1,0\n7,1\n",
		"tick,id,x,y\n0,3,1e30,-3e38\n9,5,1e-40,3e38\n",
		"tick,id,big,yaw\n0,0,-9007199254740991,1e9\n6,0,9007199254740991,0.5\n",
		"tick,<b>é</b>,9,int\n0,0.5,2,3\n6,1,2,3\n",
	} {
		for _, query := range []string{"", "&budget=14&at=9999&follow=77", "&headroom=0&lag=1", "&headroom=1e6&entities=65536"} {
			if r := (files{"a": text}).compute(t, "file=a"+query); strings.Contains(warnings(r), "clamped") {
				t.Errorf("%q%s is clamped", text, query)
			}
		}
	}
}

func TestEveryPartialPageHasAChart(t *testing.T) {
	env, verdicts := files{"a": walkers}.env(), map[string]bool{}
	last := 0.0
	env.Progress = func(done float64, build func() *report.Report) {
		if done < last || done > 1 {
			t.Errorf("progress goes from %v to %v", last, done)
		}
		if last = done; build == nil {
			return
		}
		r := build()
		verdicts[r.Verdict] = true
		hasChart := slices.ContainsFunc(r.Sections, func(s report.Section) bool { _, ok := s.Body[0].(report.Figure); return ok })
		if !hasChart || !strings.HasPrefix(r.Verdict, "So far") {
			t.Errorf("a partial page says %q", r.Verdict)
		}
	}
	if _, err := Trace.Compute(t.Context(), "file=a&budget=16", env); err != nil || len(verdicts) < 2 {
		t.Errorf("%v, after %v", err, verdicts)
	}
}
