package report

import (
	"encoding/json"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"ulpscope/internal/ieee"
)

func TestPortableLosesNothing(t *testing.T) {
	wide, _ := ieee.F64.Round(ieee.FromFloat64(0.1), ieee.NearestEven)
	quad, _ := ieee.ParseFormat("f128")
	finer, _ := quad.Round(ieee.FromRat(new(big.Rat).SetFrac(big.NewInt(1<<60+1), big.NewInt(2))), ieee.NearestEven)
	huge := new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(400), nil))
	data := []any{
		float32(29.52), math.Inf(-1), math.NaN(), math.Copysign(0, -1), int64(1 << 53), int64(1<<53 + 1), uint64(math.MaxUint64), [2]float32{0.5, float32(math.Inf(1))},
		Stored(wide), Stored(finer), Result(big.NewRat(1, 4)), Result(huge), Result(new(big.Rat).Inv(huge)), Result(ieee.Pow2(-1074)), Result(ieee.Pow2(-1075)),
		Result(ieee.Pow2(-16494)), Result(new(big.Rat)), []string{}, true,
	}
	const want = `[29.520000457763672,"-inf","nan",-0,9007199254740992,"9007199254740993","18446744073709551615",[0.5,"inf"],` +
		`0.1,"576460752303423488.5",0.25,"1.0000000000000000e+400","1.0000000000000000e-400",5e-324,"2.4703282292062327e-324","6.4751751194380251e-4966",0,[],true]`
	if got, err := json.Marshal(Portable(data)); string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestCSVIsSafeAndWhole(t *testing.T) {
	rows := []Row{NewRow("=1+1", -0.5), NewRow(" @x", float32(0.1)), NewRow("-2+3", "-1e-400"), NewRow("\tx", math.Inf(-1)), NewRow("a,\"b\"", nil)}
	table := Table{Columns: []Column{{Key: "name"}, {Key: "value"}}, Rows: rows[:1], Every: slices.Values(rows)}
	var out strings.Builder
	const want = "name,value\n'=1+1,-0.5\n' @x,0.10000000149011612\n'-2+3,-1e-400\n'\tx,'-inf\n\"a,\"\"b\"\"\",\n"
	if err := table.WriteCSV(&out); err != nil || out.String() != want {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	for text, want := range map[string]string{
		"<b>&": "&lt;b&gt;&amp;", "![a](b)": `!\[a\]\(b)`, "a|b\n# c": `a\|b \# c`, "- x": `\- x`, "1. x": `1\. x`, "0.5 (or so)": "0.5 (or so)", "`*_": "\\`\\*\\_",
	} {
		if got := EscapeMarkdown(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
	if got := (Part{Kind: "listing", Text: "```\nx"}).markdown(); !strings.HasPrefix(got, "````\n") {
		t.Errorf("a listing can close its own fence: %q", got)
	}
}

func TestTextCannotCommandTheTerminal(t *testing.T) {
	if text := (&Report{Verdict: "a\x1b[2Jb\r"}).Document(nil).Text(""); strings.ContainsAny(text, "\x1b\r") {
		t.Errorf("got %q", text)
	}
}

func TestOnlyNeighboursShareARow(t *testing.T) {
	var got []bool
	for _, section := range PairHalves([]Section{{Half: true}, {}, {Half: true}, {Half: true}, {Half: true}}) {
		got = append(got, section.Half)
	}
	if !slices.Equal(got, []bool{false, false, true, true, false}) {
		t.Errorf("got %v", got)
	}
}
