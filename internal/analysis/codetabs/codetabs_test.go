package codetabs

import (
	"strings"
	"testing"

	"ulpscope/internal/printer"
	"ulpscope/internal/program"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

func args(t *testing.T, query string) tool.Args {
	t.Helper()
	a, err := (&tool.Tool{Name: "sample", Params: []tool.Param{Language}}).Parse(query)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestATabIsPrintedOnlyWhenItIsRead(t *testing.T) {
	var r report.Report
	printed := 0
	rust, _ := printer.Lookup("rust")
	tab := Tab(&r, args(t, "code_language=rust"), rust, "turn", func() string {
		printed++
		return "source"
	})
	if printed != 0 || !tab.Open || tab.FileName != "turn.rs" || tab.Link != "/sample?code_language=rust" {
		t.Errorf("printed %d times: %+v", printed, tab)
	}
	if r.Values[0].Data.(report.Lazy)() != "source" || tab.Source() != "source" || printed != 1 {
		t.Errorf("printed %d times", printed)
	}
}

func TestALanguageThatAToolLacksIsUnlistedAndOpensTheFirst(t *testing.T) {
	const shaders = 3
	if listed := len(MessageLanguage.Kind.Options); listed != len(printer.Languages)-shaders {
		t.Errorf("%d languages are listed", listed)
	}
	sample := &tool.Tool{Name: "sample", Params: []tool.Param{MessageLanguage}}
	for asked, want := range map[string]string{"GLSL": "c", "python": "python"} {
		if a, err := sample.Parse("code_language=" + asked); err != nil || a.Text("code_language") != want {
			t.Errorf("%s does not open %s: %v", asked, want, err)
		}
	}
}

func TestACodeTooWideForShadersSaysWhy(t *testing.T) {
	wide := program.Codec{
		Size: 1, Width: 40, Max: 1,
		Encode: func(b *program.Block, x *program.Expr) { b.Return(b.Clamp(x, 0, 1).Mul(1 << 39).Even()) },
		Decode: func(b *program.Block, code *program.Expr) { b.Return(code.To(program.F32).Div(1 << 39)) },
	}
	var r report.Report
	code := Offer(&r, args(t, "code_language=wgsl"), wide.Program(program.Options{Name: "wide"}))
	shown := code[code.Shown()]
	all := len(printer.Languages)
	if len(code) != all || len(r.Values) != all || shown.Label != "WGSL" || !strings.Contains(shown.Refusal.String(), "40 bits") {
		t.Errorf("%d tabs, and the open one is %+v", len(code), shown)
	}
	if !strings.Contains(code[0].Source(), "int64_t wide_encode(float x)") || code[0].Usage.String() == "" {
		t.Errorf("the first tab is %+v", code[0])
	}
}
