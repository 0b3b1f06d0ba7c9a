package quantize

import (
	"strings"
	"testing"

	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

func TestAnInt8IsDrawnAsTheTensorHoldsIt(t *testing.T) {
	r := open(t, "/quantize?codec=affine-tflite&min=-9&max=9&scale=1&zero_point=0&value=-6")
	if group := blockOf[report.Bits](r).Groups[0]; group.Bits != "11111010" || group.Label != "int8" {
		t.Errorf("−6 is drawn as %+v", group)
	}
}

func TestANewRangeKeepsATypedScaleAndRefitsADerivedOne(t *testing.T) {
	for query, want := range map[string]string{
		"min=0&max=6&scale=0.5&zero_point=3": "scale=0.5&zero_point=3&",
		"min=0&max=6":                        "scale=1&zero_point=-128&",
	} {
		shown, _ := quantizeTool.Parse("codec=affine-tflite&" + query)
		_, spelt := tool.SplitLink(shown.Link())
		args, _ := quantizeTool.Parse(spelt)
		if link := open(t, args.With("max", "255")).Link; !strings.Contains(link, want) {
			t.Errorf("%s became %s", query, link)
		}
	}
}

func TestStorageThatDoesNotApplyIsNotIgnoredInSilence(t *testing.T) {
	if _, warned := open(t, "/quantize?codec=fixed&storage=16").Warning("param-ignored"); !warned {
		t.Error("no warning")
	}
}
