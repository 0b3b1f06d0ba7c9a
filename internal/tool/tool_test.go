package tool

import (
	"context"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/report"
	"ulpscope/internal/testkit"
	_ "ulpscope/internal/testkit/seeded"
)

var sample = &Tool{
	Name: "sample", Format: ChosenFormat,
	Params: []Param{
		{Name: "at", Kind: Number(Length, Stored), Default: "1"},
		{Name: "mode", Kind: Choice(Option{Value: "plain"}, Option{Value: "fancy", Aliases: []string{"old"}}), Default: "plain"},
		{Name: "size", Kind: Number(Plain, Positive), OneOf: "grain", Default: "0.5", When: Is("mode", "plain")},
		{Name: "bits", Kind: Int(1, 32), OneOf: "grain", Default: "8"},
		{Name: "try", Kind: Number(Plain)},
		{Name: "page", Kind: Int(1, 99), Place: Hidden, ResetBy: []string{"at"}},
		{Name: "format", Kind: Format(), Default: "f32"},
		{Name: "unit", Kind: WorldUnit(), Default: "m"},
	},
	Examples: []Example{{Query: "at=30&try=29.6"}},
	Run:      func(context.Context, Args, Env) (*report.Report, error) { return &report.Report{}, nil },
}

func TestLinkSpellsOutWhatApplies(t *testing.T) {
	const tail = "&format=f32&unit=m"
	for query, want := range map[string]string{
		"":                       "at=30&mode=plain&size=0.5&try=29.6" + tail,
		"at=&colour=red":         "at=30&mode=plain&size=0.5&try=29.6" + tail,
		"at=2":                   "at=2&mode=plain&size=0.5" + tail,
		"at=2&at=+1/3+":          "at=1/3&mode=plain&size=0.5" + tail,
		"bits=4&size=":           "at=1&mode=plain&bits=4" + tail,
		"mode=OLD&size=nonsense": "at=1&mode=fancy&bits=8" + tail,
		"format=Double&unit=CM":  "at=1&mode=plain&size=0.5&format=f64&unit=cm",
	} {
		if args, err := sample.Parse(query); err != nil || args.Link() != "/sample?"+want {
			t.Errorf("%q gives %s, %v; want %s", query, args.Link(), err, want)
		}
	}
}

func TestErrorsBlameTheirParameter(t *testing.T) {
	for query, want := range map[string]string{
		"size=1&bits=2": "bits", "at=7e4&format=f16": "at", "at=7&format=e2m1fn": "at", "at=-1&format=uf11": "at", "try=1e39": "try", "try=inf": "try",
		"size=0": "size", "size=1e-999999999": "size", "bits=1.5": "bits", "mode=other": "mode", "at=1km&unit=cubit": "unit", "at=1&format=f33": "format",
	} {
		if _, err := sample.Parse(query); err == nil || AsError(err).Param != want || AsError(err).Code != CodeInvalid {
			t.Errorf("%q: %v, want an error that blames %s", query, err, want)
		}
	}
}

func TestRefusalNamesTheTrueLimit(t *testing.T) {
	for query, want := range map[string]string{"at=500&format=e4m3fn": "448", "at=1e6&format=f16": "65,504"} {
		if _, err := sample.Parse(query); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", query, err)
		}
	}
}

func TestNumberBeyondTheFormatOffersOneWithin(t *testing.T) {
	_, err := sample.Parse("at=1e6&format=f16")
	if fixes := AsError(err).Fixes; len(fixes) != 1 || !strings.Contains(fixes[0].URL, "at=30000&") {
		t.Errorf("fixes %v", fixes)
	}
	if _, err := sample.Parse("at=far&format=f16"); AsError(err).Fixes != nil {
		t.Errorf("a typo is offered %v", AsError(err).Fixes)
	}
}

func TestLengthsAreInWorldUnits(t *testing.T) {
	for query, want := range map[string]float64{"at=2km&unit=cm": 200_000, "at=1m&unit=2cm": 50, "at=3&unit=ft": 3} {
		if args, err := sample.Parse(query); err != nil || args.Float("at") != want {
			t.Errorf("%q gives %v, %v", query, args.Float("at"), err)
		}
	}
}

func TestWithDropsWhatAChangeDisplaces(t *testing.T) {
	args, _ := sample.Parse("at=2&size=0.1&page=3")
	for want, changes := range map[string][]string{
		"at=2&mode=plain&page=3&format=f32&unit=m&bits=4":   {"bits", "4"},
		"at=5&mode=plain&size=0.1&format=f32&unit=m":        {"at", "5"},
		"at=5&mode=plain&size=0.1&format=f32&unit=m&page=9": {"at", "5", "page", "9"},
		"at=2&mode=plain&size=0.1&format=f32&unit=m":        {"page", ""},
	} {
		if got := args.With(changes...); got != "/sample?"+want {
			t.Errorf("%v gives %s, want %s", changes, got, want)
		}
	}
}

func TestAmbiguousNumberOffersTheOtherReading(t *testing.T) {
	result, err := sample.Compute(t.Context(), "at=30,000", Env{})
	if err != nil {
		t.Fatal(err)
	}
	warning, _ := result.Warning("ambiguous-number")
	_, query := SplitLink(warning.Fix.URL)
	fixed, _ := sample.Parse(query)
	if fixed.Float("at") != 30 || len(fixed.Annotate(&report.Report{}).Warnings) != 0 {
		t.Errorf("the fix is %q", warning.Fix.URL)
	}
}

func TestQueriesSurviveEncoding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[a-z][ -~\n−µ]{0,30}`).Draw(t, "text")
		if _, query := SplitLink("https://host.example" + Link("sample", "at", text) + "#top"); ParseQuery(query).Get("at") != text {
			t.Fatalf("came back as %q", ParseQuery(query).Get("at"))
		}
	})
}

func TestShellQuoteMakesOneWord(t *testing.T) {
	words := []string{"-30", "1 2 3", "1'000", "a;b\nc", "$HOME `x` *", "(1,2)", "~"}
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = ShellQuote(word)
	}
	output, err := exec.Command(testkit.Program(t, "sh"), "-c", `printf '%s\0' `+strings.Join(quoted, " ")).Output()
	if got := strings.Split(strings.TrimSuffix(string(output), "\x00"), "\x00"); err != nil || !slices.Equal(got, words) {
		t.Errorf("the shell read %q, %v", got, err)
	}
}
