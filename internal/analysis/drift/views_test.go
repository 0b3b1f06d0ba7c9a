package drift

import (
	"strings"
	"testing"

	"ulpscope/internal/report"
)

func table(t *testing.T, r *report.Report, id string) *report.Table {
	t.Helper()
	for _, table := range r.Tables() {
		if table.ID == id {
			return table
		}
	}
	t.Fatalf("%s has no table %s", r.Link, id)
	return nil
}

func TestSymptomsAreReproducedOnlyWhereTheyOccur(t *testing.T) {
	const denial = "Probably"
	for _, symptom := range Drift.Symptoms {
		if r := compute(t, symptom.Query); strings.HasPrefix(r.Verdict, denial) {
			t.Errorf("%s: %s", symptom.Label, r.Verdict)
		}
	}
	for _, view := range []string{"error", "boom", "chain", "trips"} {
		if r := compute(t, "at=1&steps=600&view="+view); !strings.HasPrefix(r.Verdict, denial) || !strings.Contains(r.Detail, "suspect") {
			t.Errorf("%s near the origin: %s", view, r.Detail)
		}
	}
}

func TestTransformsReportTheirShape(t *testing.T) {
	point := compute(t, "at=2,0,0&ops=rotate 1 2 3 0.37&steps=20000")
	for _, model := range []string{"matrix", "quaternion"} {
		query := "at=2,0,0&ops=rotate 1 2 3 0.37&steps=20000&model=" + model
		single, double := compute(t, query), compute(t, query+"&format=f64")
		for _, measure := range shapeQuantities {
			if narrow, wide := float(t, single, measure.key), float(t, double, measure.key); !(wide > 0 && narrow > 1e5*wide) {
				t.Errorf("%s: %s is %v in f32 and %v in f64", model, measure.key, narrow, wide)
			}
		}
		if got, want := data(t, single, "reference").([]any), data(t, point, "reference").([]any); got[1] != want[1] {
			t.Errorf("%s: the truth is %v, but %v for a point", model, got, want)
		}
		if frames := len(single.Charts()[0].Draw(400).Frames); frames < 10 {
			t.Errorf("%s: the shape has %d frames", model, frames)
		}
	}
}

func TestCuresAreRankedAndSayWhatTheyLeave(t *testing.T) {
	r := compute(t, "view=cures&model=matrix&at=30001,30000,30000&pivot=30000&ops=rotate 1 2 3 0.7&steps=6000&tolerance=1cm")
	leaves, last := map[any]string{}, 0.0
	for _, row := range table(t, r, "by_cure").Rows {
		if row.Cells[1].Data.(float64) < last {
			t.Errorf("%v is out of order", row.Cells[0].Data)
		}
		leaves[row.Cells[0].Data], last = row.Cells[len(row.Cells)-1].String(), row.Cells[1].Data.(float64)
	}
	if len(leaves) != 6 || leaves["local"] != "angle, scale and skew" || !strings.HasPrefix(leaves["renormalise"], "position") || leaves["doubles"] != "nothing" {
		t.Errorf("%v", leaves)
	}
}

// After whole turns the recomputed pose is exact, which says nothing of the steps before.
func TestALuckyLastStepDoesNotWinTheRanking(t *testing.T) {
	if r := compute(t, "view=cures&at=100,0,0&steps=3600"); data(t, r, "best_cure") != "doubles" || float(t, r, "recompute_peak_error") == 0 {
		t.Error(r.Verdict)
	}
}

func TestTheWorstOperationIsNamed(t *testing.T) {
	r := compute(t, "view=ops&at=300000,0,0&ops=translate 0 1 0; move 0.9 0 0&steps=600")
	if data(t, r, "worst_op") != int64(2) || float(t, r, "worst_op_share") != 1 || !strings.Contains(r.Verdict, "move 0.9 0 0") {
		t.Error(r.Verdict)
	}
}

func TestAnOrdersRowAppliesIt(t *testing.T) {
	r := compute(t, "view=order&at=100,0,0&ops=rotate z 1; translate [1; 0; 0]&steps=500")
	other := table(t, r, "by_order").Rows[1]
	if got := float(t, follow(t, other.Link), "final_error"); got != other.Cells[2].Data || !strings.Contains(r.Verdict, "another motion") {
		t.Errorf("%s gives %v, and its row %v: %s", other.Link, got, other.Cells[2].Data, r.Verdict)
	}
}

func TestALuckyStartIsCalledOne(t *testing.T) {
	r := compute(t, "view=ensemble&at=30000&ops=scale 1.25; scale 0.8")
	if float(t, r, "final_error") != 0 || float(t, r, "greatest_error") == 0 || !strings.Contains(r.Detail, "a lucky one") {
		t.Error(r.Verdict, r.Detail)
	}
}

func TestTheBoomIsNoCure(t *testing.T) {
	r := compute(t, "view=boom&at=30000&unit=cm")
	if float(t, r, "origin_error") < 10*float(t, r, "centre_error") || !strings.Contains(r.Detail, "another motion, not a cure") {
		t.Error(r.Verdict, r.Detail)
	}
	still := compute(t, "view=boom&ops=move 1 0 0")
	if turned := follow(t, still.Sections[1].Body[0].(report.Choices)[0].URL); len(turned.Charts()) == 0 {
		t.Errorf("adding a turn gives %q", turned.Verdict)
	}
}

func TestViewsClaimOnlyWhatTheyMeasured(t *testing.T) {
	const (
		spinning = "model=matrix&at=0&ops=rotate 1 2 3 0.371&steps=21600"
		spiral   = "at=10,0,0&ops=rotate z 3; move 0 0 0.5&steps=600&format=f16"
	)
	for query, want := range map[string]string{
		"view=chain&" + spiral: "does not halve",
		"view=chain&at=800000&unit=cm&ops=rotate 1 2 3 7&link=10.3,0,0&depth=60": "add the root last",
		"view=trips&at=0&ops=rotate 1 2 3 37&link=10.3,7,0&depth=1&format=f16":   "does not halve",
		"view=boom&tolerance=0.01mm&" + spinning:                                 "The far pivot is not the cause",
		"view=boom&at=30000&unit=cm":                                             "multiplied by the whole distance",
		"view=ops&" + spinning:                                                   "position only",
		"view=ensemble&" + spinning:                                              "position only",
		"view=ensemble&at=300000,0,0&ops=move 0.9 0 0":                           "fare the same",
		"view=ensemble&at=1&ops=scale 2&steps=200":                               "fare the same",
		"view=cures&tolerance=1e-20&" + spiral:                                   "still leaves more than",
		"view=cures&at=1&ops=scale 1.01&steps=10000":                             "would not overflow",
		"view=cures&at=1&steps=10":                                               "nothing to cure",
	} {
		if r := compute(t, query); !strings.Contains(r.Verdict+r.Detail, want) {
			t.Errorf("%s: %s %s", query, r.Verdict, r.Detail)
		}
	}
}

func TestATransformThatOnlyDeformsLeadsWithItsShape(t *testing.T) {
	const spinning = "model=matrix&at=0&ops=rotate 1 2 3 0.371&steps=21600&tolerance=0.1mm"
	if r := compute(t, spinning); r.Sections[2].ID != "scale" || r.Sections[1].Actions == nil {
		t.Error(r.Sections[2].ID, r.Detail)
	}
	r := compute(t, spinning+"&view=cures")
	if r.Sections[1].ID == "cures" || r.Headline()[0].Label != "Scale error" || float(t, r, "peak_error") != 0 {
		t.Error(r.Sections[1].ID, r.Headline())
	}
}
