package color

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/figure"
	"ulpscope/internal/quant/color"
	"ulpscope/internal/report"
	_ "ulpscope/internal/testkit/seeded"
	"ulpscope/internal/tool"
)

func open(tb testing.TB, link string) *report.Report {
	tb.Helper()
	r, err := colorTool.Compute(tb.Context(), strings.TrimPrefix(link, "/color?"), tool.Env{})
	if err != nil {
		tb.Fatalf("%s: %v", link, err)
	}
	return r
}

func data(r *report.Report, key string) any {
	value, _ := r.Value(key)
	return value.Data
}

func TestAColourByHand(t *testing.T) {
	// 0.7 is 44.8 steps of 1/64 for blue and 89.6 of 1/128 for the others, and both round to 0.703125.
	r := open(t, "value=0.7 0.7 0.7")
	if want := 0.703125/float64(float32(0.7)) - 1; data(r, "code") != "0x735cd39a" || math.Abs(data(r, "relative_error").(float64)-want) > 1e-15 {
		t.Errorf("got %v, %v", data(r, "code"), data(r, "relative_error"))
	}
	if data(r, "max_relative_error") != 1.0/65 || math.Abs(data(r, "max_tint").(float64)-2.0/129) > 1e-8 || data(r, "total_bits") != 32 {
		t.Errorf("got %v, %v", data(r, "max_relative_error"), data(r, "max_tint"))
	}
}

func TestVerdictsAndAdvice(t *testing.T) {
	for link, want := range map[string][3]string{
		"codec=r11g11b10f":                                {"Not enough for 1%: R11G11B10 float can be 1.54% off, and tints", "over-tolerance", "rgb9e5"},
		"codec=rgb9e5":                                    {"Enough for 1%", "", "rgb9e5"},
		"codec=rgb9e5&tolerance=0.001":                    {"Not enough for 0.1%", "over-tolerance", "rgb-half"},
		"codec=rgb-half&min=0.3&max=1":                    {"Enough", "spare-bits", "srgb8"},
		"codec=srgb8&max=4":                               {"Not enough: 8-bit sRGB reaches only 1", "over-tolerance", "rgb9e5"},
		"codec=rgb-half&max=120000":                       {"Not enough: Half float reaches only 65,504", "over-tolerance", "<nil>"},
		"codec=rgb9e5&value=-1 0 0":                       {"Enough", "clamped", "rgb9e5"},
		"codec=rgb9e5&value=-0 0 0":                       {"Enough", "", "rgb9e5"},
		"codec=rgb-half&value=65520 0 0&tolerance=0.1%25": {"Enough", "overflow", "rgb-half"},
	} {
		r := open(t, link)
		var codes []string
		for _, warning := range r.Warnings {
			codes = append(codes, warning.Code)
		}
		if !strings.HasPrefix(r.Verdict, want[0]) || strings.Join(codes, " ") != want[1] || fmt.Sprint(data(r, "smallest_codec")) != want[2] {
			t.Errorf("%s: got %q, %v, %v", link, r.Verdict, codes, data(r, "smallest_codec"))
		}
	}
}

func TestRefusalsBlameTheirParameter(t *testing.T) {
	for query, param := range map[string]string{"min=0": "min", "min=5&max=2": "max", "value=1 2": "value", "value=1e39 0 0": "value"} {
		if _, err := colorTool.Compute(t.Context(), query, tool.Env{}); err == nil || tool.AsError(err).Param != param {
			t.Errorf("%s: got %v", query, err)
		}
	}
}

func TestEveryFixCuresAndBreaksNothing(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		pick := func(name string, options ...string) string {
			return "&" + name + "=" + rapid.SampledFrom(options).Draw(rt, name)
		}
		link := "codec=" + rapid.SampledFrom(color.Codecs).Draw(rt, "codec").Name +
			pick("min", "1e-9", "0.001", "0.4") + pick("max", "0.5", "1.005", "65000", "1e6") +
			pick("tolerance", "0.0001", "0.001", "0.01", "0.5") + pick("value", "", "2 1 0", "-1 0 0", "1e5 0 0")
		before := open(t, link)
		for _, warning := range before.Warnings {
			if warning.Fix.URL == "" {
				continue
			}
			for _, left := range open(t, warning.Fix.URL).Warnings {
				// A cure may show that bits can now be saved, which is no harm.
				if _, had := before.Warning(left.Code); !had && left.Code != "spare-bits" || left.Code == warning.Code {
					rt.Fatalf("%s: the fix for %s gives %s", link, warning.Code, left.Code)
				}
			}
		}
	})
}

func TestOnlyUnequalChannelsShiftTheHueOfGrey(t *testing.T) {
	for _, c := range color.Codecs {
		gradients := open(t, "max=1&at=0.5&codec="+c.Name).Sections[0].Body[0].(figure.Gradients)
		tinted := slices.ContainsFunc(gradients.Rows[3].Colors, func(rgb [3]uint8) bool { return rgb[0] != rgb[2] })
		if tinted != (c.Fields[0].Bits != c.Fields[2].Bits) {
			t.Errorf("%s: the drawing is tinted: %v", c.Name, tinted)
		}
	}
	// Linear 0.5, one stop down, is 137 on an sRGB screen.
	before := open(t, "at=0.5&exposure=-1").Sections[0].Body[0].(figure.Gradients).Rows[0].Colors
	if middle := before[len(before)/2]; middle != [3]uint8{137, 137, 137} {
		t.Errorf("got %v", middle)
	}
}
