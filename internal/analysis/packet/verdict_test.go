package packet

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/quant"
	_ "ulpscope/internal/testkit/seeded"
)

func TestTheVerdictAnswersFirst(t *testing.T) {
	for q, want := range map[string]string{
		query("a raw bits=64", "entities=184"): "It fits: a packet takes 1500",
		query("a raw bits=64", "entities=185"): "Too big: a packet can reach 1508",
		query("a range bits=9 storage=8"):      "Trouble: ",
		query("a range bits=6 count=32"):       "It fits, but is mostly header: 28 of the packet’s 52",
	} {
		if got := compute(t, q).Verdict; !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q", q, got)
		}
	}
}

func TestTheLinkNamesTheCodecThatAToleranceChose(t *testing.T) {
	r := compute(t, query("id bool\n\nturn float min=-30 max=30 within=0.12 value=3 // degrees"))
	if want := "id bool\n\nturn range min=-30 max=30 steps=254 value=3 // degrees"; r.Params["fields"] != want {
		t.Errorf("got %q", r.Params["fields"])
	}
}

func TestEveryKeyOfARowHasALabel(t *testing.T) {
	for _, kind := range rowEditor().Kinds {
		for _, key := range strings.Fields(strings.ReplaceAll(kind.Keys+" "+kind.More, "|", " ")) {
			if rowSettings[key].Label == "" {
				t.Errorf("%s: %s has no label", kind.Name, key)
			}
		}
	}
}

func TestEveryFixCuresAndBreaksNothing(t *testing.T) {
	fixes := 0
	rapid.Check(t, func(rt *rapid.T) {
		kind := rapid.SampledFrom(quant.Kinds).Draw(rt, "kind")
		line := "a " + kind.Name + " " + rapid.SampledFrom([]string{"min=-30 max=30", "min=-3 max=360", "min=0 max=1", "min=1 max=1e5"}).Draw(rt, "range")
		if kind.Takes("bits") {
			line += " bits=" + rapid.SampledFrom([]string{"2", "7", "10", "24", "31"}).Draw(rt, "bits")
		}
		if kind.Takes("storage") {
			line += rapid.SampledFrom([]string{"", " storage=8"}).Draw(rt, "storage")
		}
		line += rapid.SampledFrom([]string{"", " value=-45", " count=3 # kept"}).Draw(rt, "rest")
		q := query(line+"\nb bool", rapid.SampledFrom([]string{"entities=1", "entities=1000", "hex=0000000000000000"}).Draw(rt, "packet"))
		before := compute(t, q)
		for _, warning := range before.Warnings {
			if warning.Fix.URL == "" {
				continue
			}
			fixes++
			for _, left := range compute(t, warning.Fix.URL).Warnings {
				if _, had := before.Warning(left.Code); !had || left.Code == warning.Code {
					rt.Fatalf("%s: the fix for %s gives %s", q, warning.Code, left.Code)
				}
			}
		}
	})
	if fixes < 20 {
		t.Errorf("only %d fixes were offered", fixes)
	}
}

func TestManyEntitiesLeadToTrace(t *testing.T) {
	for entities, want := range map[string]bool{"1": false, "2": true} {
		r := compute(t, query("a bool", "tick=20&entities="+entities))
		if got := strings.Contains(fmt.Sprint(r.Sections), "/trace?tick=20&"); got != want {
			t.Errorf("%s entities: %v", entities, got)
		}
	}
}
