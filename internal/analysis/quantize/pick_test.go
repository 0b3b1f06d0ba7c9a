package quantize

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/quant/pick"
	"ulpscope/internal/report"
	_ "ulpscope/internal/testkit/seeded"
	"ulpscope/internal/tool"
)

// rowsOf returns a table's cells by column key, with each row's link under "link".
func rowsOf(r *report.Report, id string) (rows []map[string]any) {
	tables := r.Tables()
	table := tables[slices.IndexFunc(tables, func(table *report.Table) bool { return table.ID == id })]
	for _, row := range table.Rows {
		cells := map[string]any{"link": row.Link}
		for i, column := range table.Columns {
			cells[column.Key] = row.Cells[i].Data
		}
		rows = append(rows, cells)
	}
	return rows
}

func TestHeadroomWidensARecordingsRangeByItsSpan(t *testing.T) {
	const recording = "/pick?tolerance=0.5&samples=turns.csv&column=turn" // from −45 to 29.6
	for settings, want := range map[string]string{
		"&headroom=50%25":      "min=-82.3&max=66.9&",
		"&headroom=1&min=-100": "min=-100&max=105&",
	} {
		r := open(t, recording+settings)
		if _, warned := r.Warning("no-headroom"); warned || !strings.Contains(data(r, "query").(string), want) {
			t.Errorf("%s: got %v, want %s and no warning", settings, data(r, "query"), want)
		}
	}
	if _, warned := open(t, recording).Warning("no-headroom"); !warned {
		t.Error("a range that ends at the recording's ends should say so")
	}
}

func TestNewEndsRoundOutwardAndStayNear(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float32Range(-1e9, 1e9).Draw(t, "x")
		span := rapid.Float64Range(1e-3, 1e6).Draw(t, "span")
		low, high := roundOutward(x, -1, span), roundOutward(x, 1, span)
		if low > x || high < x || float64(high)-float64(low) > 0.4*span {
			t.Fatalf("%v became %v and %v", x, low, high)
		}
	})
}

func TestAClampingRowOpensTheCodecThatItShows(t *testing.T) {
	picked := open(t, "/pick?tolerance=0.25&keep=0&samples=sample&name=turn")
	for _, row := range rowsOf(picked, "percentiles")[1:] {
		target := open(t, row["link"].(string))
		if data(target, "bits") != data(picked, "bits") || data(target, "sample_mean_error") != row["mean_error"] {
			t.Errorf("%v opens %v bits with a mean error of %v", row, data(target, "bits"), data(target, "sample_mean_error"))
		}
	}
}

func TestEveryLinkToQuantizeKeepsWhatStillApplies(t *testing.T) {
	picked := open(t, "/pick?quantity=length&unit=cm&min=-30&max=30&bits=8&keep=0&samples=turns.csv&column=tick&name=turn&code_language=go")
	warning, _ := picked.Warning("no-clamp")
	links := []string{warning.Fix.URL}
	for _, row := range rowsOf(picked, "contenders") {
		links = append(links, row["link"].(string))
	}
	for _, link := range links {
		_, query := tool.SplitLink(link)
		for _, name := range []string{"quantity", "unit", "samples", "column", "name", "code_language"} {
			if tool.ParseQuery(query).Get(name) != picked.Params[name] {
				t.Fatalf("%q drops %s", link, name)
			}
		}
	}
}

// checkAsGood fails if a rival that is called as good is better than the manual allows.
func checkAsGood(t fataler, r *report.Report) {
	t.Helper()
	rows := rowsOf(r, "contenders")
	for _, row := range rows[1:] {
		reason := row["reason"].(string)
		if !strings.HasPrefix(reason, "As good") && !strings.HasPrefix(reason, "Slightly") {
			continue
		}
		if rows[0]["max_error"].(float64) > row["max_error"].(float64)*pick.Alike*(1+1e-12) {
			t.Fatalf("%s: %v is better than the winner, %v", r.Link, row, rows[0])
		}
	}
}

func TestARivalThatIsOverFivePercentBetterWins(t *testing.T) {
	if testing.Short() {
		t.Skip("proves a dozen codecs of 19 bits")
	}
	checkAsGood(t, open(t, "/pick?min=-4096&max=4096&tolerance=0.01"))
}

func TestAnyPickTellsTheTruthAndItsFixesCure(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		link := "/pick?" + rapid.SampledFrom([]string{"", "library=serialize&", "library=lidgren&", "library=mirror&"}).Draw(t, "library")
		if rapid.Bool().Draw(t, "recorded") {
			link += "samples=turns.csv&column=turn&"
		}
		if rapid.Bool().Draw(t, "ranged") || !strings.Contains(link, "samples") {
			link += fmt.Sprintf("min=%d&max=%d&", rapid.IntRange(-60, 9).Draw(t, "min"), rapid.IntRange(10, 60).Draw(t, "max"))
		}
		if rapid.Bool().Draw(t, "by bits") {
			link += fmt.Sprint("bits=", rapid.IntRange(2, 7).Draw(t, "bits"))
		} else {
			link += fmt.Sprintf("tolerance=%.2f", rapid.Float64Range(0.3, 5).Draw(t, "tolerance"))
		}
		r, err := compute(link)
		if err != nil {
			t.Skip(err)
		}
		checkAsGood(t, r)
		checkFixes(t, link, r)
	})
}
