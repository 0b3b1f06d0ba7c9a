package trace

import (
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"
	"testing"

	"ulpscope/internal/figure"
	"ulpscope/internal/report"
)

func TestFiguresOfAWorkedCase(t *testing.T) {
	// Nothing changes, so a packet is its one byte. The first has 4 × (1 + 8) bits, and a baseline 4 + 4 × 12 bytes.
	f := files{"a": rows("tick,entity,x", func(tick, entity int) string { return fmt.Sprintf("%d,%d,%d", tick, entity, 85*entity) })}
	r := f.compute(t, "file=a&headroom=0&lag=3&tick=20&clients=5&overhead=9")
	for key, want := range map[string]any{"packets": 37, "mean_bytes": 1.0, "peak_bytes": 1, "first_bytes": 5, "bytes_per_second": 1000.0, "baseline_bytes": 52} {
		if got := value(r, key); got != want {
			t.Errorf("%s is %v, want %v", key, got, want)
		}
	}
	if want := "Small enough for one packet: 1.6\u00a0kbit/s a client, with every value exact."; r.Verdict != want {
		t.Errorf("%q", r.Verdict)
	}
	if warnings(f.compute(t, "file=a&headroom=0&mtu=33")) != "tuned-here" || warnings(f.compute(t, "file=a&headroom=0&mtu=32")) != "over-mtu tuned-here" {
		t.Error("the first packet is not set against the MTU with its header")
	}
}

// In pulse, 10 of 100 counters are up at tick 20, and 5 at tick 30. The tuning makes every
// symbol as likely as any other, so that each packet's bits can be counted by hand.
func pulse(t *testing.T, query string) *report.Report {
	var text strings.Builder
	text.WriteString("tick,id,n\n")
	for tick := range 31 {
		for entity := range 100 {
			n := 0
			if tick == 20 && entity < 10 || tick >= 30 && entity < 5 {
				n = 100
			}
			fmt.Fprintf(&text, "%d,%d,%d\n", tick, entity, n)
		}
	}
	schema := "n int min=0 max=255 from=n\n@model 1 entities=100 lag=1 lanes=1\n@status 00\n" +
		"@lane 0 - 0 0 0000000000000000"
	return files{"a": text.String()}.compute(t, "file=a&lag=1&fields="+url.QueryEscape(schema)+query)
}

func cells(r *report.Report, id, key string) (data []any) {
	for _, section := range r.Sections {
		for _, block := range section.Blocks() {
			if table, ok := block.(*report.Table); ok && table.ID == id {
				at := slices.IndexFunc(table.Columns, func(c report.Column) bool { return c.Key == key })
				for _, row := range table.Rows {
					data = append(data, row.Cells[at].Data)
				}
			}
		}
	}
	return data
}

// A status takes 1 bit. A change of 100 takes 4 for its sign and length, and 6 more. So a still packet has 100 bits,
// those of ticks 20 and 21 have 200, and that of tick 30 has 150.
// A packet ends with the byte that it is in, or a new one.
func TestFiguresOfPacketsCountedByHand(t *testing.T) {
	r := pulse(t, "&tick=50&overhead=6")
	const mean = (27*13 + 2*26 + 19) / 30.0
	for key, want := range map[string]any{
		"packets": 30, "mean_bytes": mean, "peak_bytes": 26, "first_bytes": 900/8 + 1, "entities": 100,
		"max_bytes": 100*(16+16+8)/8 + 2,
	} {
		if got := value(r, key); got != want {
			t.Errorf("%s is %v, want %v", key, got, want)
		}
	}
	// 20.07 bytes, 50 times a second; full state has 113 + 6.
	want := "Small enough for one packet: 8.03\u00a0kbit/s a client, 5.9 times less than full state, with every value exact."
	if r.Verdict != want || !strings.Contains(r.Detail, "takes 47.6\u00a0kbit/s") {
		t.Errorf("%q, %q", r.Verdict, r.Detail)
	}
	if peak, _ := r.Value("peak_bytes"); peak.Note != "at tick 20" {
		t.Errorf("the peak is %s", peak.Note)
	}
	// Two baselines of 4 + 100 × 12 bytes.
	if !slices.ContainsFunc(r.Values, func(v report.Value) bool { return v.Text == "2.41\u00a0kB" }) {
		t.Error("the memory is not 2,408 bytes")
	}
	if got := cells(r, "fields", "mean_bytes")[0].(float64); math.Abs(got-25*10/8.0/30) > 0.001 {
		t.Errorf("the field takes %v bytes", got)
	}
	// The peaks: 100 × 33 bits; 100 × 9; 100 + 10 × 9; and twice 100 + 10 × (1 + 1 + 3 + 6 + 1).
	if got := fmt.Sprint(cells(r, "ladder", "peak_bytes")); got != "[413 113 24 28 28 26]" {
		t.Errorf("the ladder's peaks are %s", got)
	}
}

func TestTheHeadlineOpensWithWhatMattersMost(t *testing.T) {
	for query, want := range map[string]string{
		"&mtu=113":              "Small enough for one packet:",
		"&mtu=112":              "Small enough for one packet, after the first:",
		"&mtu=26":               "Small enough for one packet, after the first:",
		"&mtu=25":               "Too big for one packet at times:",
		"&mtu=13":               "Too big for one packet at times:",
		"&mtu=12":               "Too big for one packet:",
		"&tick=30&budget=3.377": "Within budget:", // 422 bytes a second
		"&tick=30&budget=3.375": "Over budget:",
		"&mtu=25&budget=99":     "Too big for one packet at times:",
	} {
		if got := pulse(t, "&overhead=0"+query).Verdict; !strings.HasPrefix(got, want) {
			t.Errorf("%s: %s", query, got)
		}
	}
	if over, _ := pulse(t, "&overhead=0&mtu=18").Warning("over-mtu"); !strings.Contains(over.Title, "3 of 30") {
		t.Error(over.Title)
	}
}

func TestErrorsAreThoseOfRoundingByHand(t *testing.T) {
	f := files{"a": "tick,pos_x,pos_y\n0,0.0625,1\n6,2.1875,3\n"}
	r := f.compute(t, "file=a&unit=cm&tolerances=pos=1.25mm") // steps of a quarter
	if worst := cells(r, "fields", "worst_error")[0]; worst != 0.0625 || !strings.HasSuffix(r.Verdict, "1.25\u00a0mm.") {
		t.Errorf("the worst error is %v: %s", worst, r.Verdict)
	}
}

func TestErrorsOfARotationAndOfValuesOutOfRange(t *testing.T) {
	// A turn of 0.1° rounds to none. n has 3 steps of room below its span of 6, and m passes its top twice.
	sin, cos := math.Sincos(0.05 * math.Pi / 180)
	f := files{"a": fmt.Sprintf("tick,x,y,z,w,n,m\n0,0,0,0,1,3,8\n1,0,0,%v,%v,9,9\n", sin, cos)}
	schema := "q quat-smallest-three bits=9 from=x,y,z,w\nn int min=0 max=99 from=n\nm int min=0 max=7 from=m"
	r := f.compute(t, "file=a&lag=1&fields="+url.QueryEscape(schema))
	if worst := cells(r, "fields", "worst_error")[0].(float64); math.Abs(worst-0.1) > 1e-5 {
		t.Errorf("the rotation is off by %v°", worst)
	}
	if room, clamped := cells(r, "fields", "headroom")[1], cells(r, "fields", "clamped")[2]; room != 0.5 || clamped != 2 {
		t.Errorf("the headroom is %v, and %v are clamped", room, clamped)
	}
}

func dots(r *report.Report, id string) figure.Series {
	at := slices.IndexFunc(r.Sections, func(s report.Section) bool { return s.ID == id })
	return r.Sections[at].Body[0].(figure.Plot).Series[1]
}

func TestTradeoffsAreWhatTheirLinksMeasure(t *testing.T) {
	f := files{"a": walkers}
	r := f.compute(t, "file=a&tolerances=pos=0.001")
	for i, link := range dots(r, "tolerances").Links {
		change := 100 * (value(f.compute(t, link), "mean_bytes").(float64)/value(r, "mean_bytes").(float64) - 1)
		if shown := dots(r, "tolerances").Y[i]; math.Abs(shown-change) > 5 {
			t.Errorf("%s changes the size by %v%%, and its dot says %v%%", link, change, shown)
		}
	}
	tuned := "file=a&fields=" + url.QueryEscape(value(r, "schema").(string))
	for i, lag := range dots(r, "ages").X {
		kilobits := value(f.compute(t, fmt.Sprint(tuned, "&lag=", lag)), "bytes_per_second").(float64) * 8 / 1000
		if shown := dots(r, "ages").Y[i]; math.Abs(shown-kilobits) > 1e-9 {
			t.Errorf("a lag of %v takes %v kbit/s, and its dot says %v", lag, kilobits, shown)
		}
	}
}
