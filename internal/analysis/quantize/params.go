package quantize

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
	"ulpscope/internal/quant"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

func float32Of(a tool.Args, name string) float32 { return a.Number(name).Float32() }

// codecParams declares the codec and every parameter that some codec takes.
func codecParams() []tool.Param {
	var codecs []tool.Option
	for _, kind := range quant.Kinds {
		help := show.Sentences(kind.Purpose, kind.Matches)
		codecs = append(codecs, tool.Option{Value: kind.Name, Label: kind.Label, Help: help, Unlisted: kind.Curiosity})
	}
	formats := tool.Format()
	formats.Options = slices.DeleteFunc(formats.Options, func(option tool.Option) bool {
		format, _ := ieee.ParseFormat(option.Value)
		return format.Width() > 32
	})
	storage := tool.Int(8, 32)
	storage.Control = tool.Select
	storage.Options = []tool.Option{
		{Label: "As many as it needs"}, {Value: "8", Label: "8 bits"}, {Value: "16", Label: "16 bits"}, {Value: "32", Label: "32 bits"},
	}
	code := tool.Int(-quant.MaxCode, quant.MaxCode)
	refitted := []string{"min", "max", "qmin", "qmax"}

	params := []tool.Param{
		{Name: "min", Label: "Min", Help: "The lowest input that you expect. Its default is the codec's natural one.",
			Kind: quantity(tool.Stored), Default: "0", DefaultFor: derived("min", "max", "format"), Place: tool.Half},
		{Name: "max", Label: "Max", Help: "The highest input that you expect. Its default is the codec's natural one.",
			Kind: quantity(tool.Stored), Default: "1", DefaultFor: derived("max", "min", "format"), Place: tool.Half},
		{Name: "resolution", Label: "Resolution", Help: "The widest step that you accept between neighbouring values.",
			Kind: amount(tool.Positive, tool.Stored), DefaultFor: derived("resolution"), OneOf: "size", Suggest: "0.01",
			Slider: resolutionStops},
		{Name: "bits", Label: "Bits", Help: "The width of the code.",
			Kind: tool.Int(1, 32), Default: "8", DefaultFor: derived("bits"), OneOf: "size", Suggest: "8",
			Slider: tool.Stops(tool.Whole(2, 24))},
		{Name: "steps", Label: "Steps", Help: "How many steps lie between the ends: one fewer than the codes.",
			Kind: tool.Int(1, quant.MaxSteps), OneOf: "size", Suggest: "254", Slider: tool.Stops(stepStops())},
		{Name: "qmin", Label: "Lowest code", Help: "−128 for int8, 0 for uint8.", Kind: code, Default: "-128", Place: tool.Half},
		{Name: "qmax", Label: "Highest code", Help: "127 for int8, 255 for uint8.", Kind: code, Default: "127", Place: tool.Half},
		{Name: "scale", Label: "Scale", Help: "The step between codes. If absent, it is derived from the range.",
			Kind: amount(tool.Positive, tool.Stored), DefaultFor: derived("scale", refitted...),
			ResetBy: refitted, Pinned: scaleIsTyped, Place: tool.Half},
		{Name: "zero_point", Label: "Zero point", Help: "The code that stands for zero. If absent, it is derived from the range.",
			Kind: code, DefaultFor: derived("zero_point", "scale", "min", "max", "qmin", "qmax"),
			ResetBy: refitted, Pinned: scaleIsTyped, Place: tool.Half},
		{Name: "ties", Label: "Ties", Help: "Where a value halfway between two codes goes.", Default: "away",
			Kind: tool.Choice(tool.Option{Value: "away", Label: "Away from zero"}, tool.Option{Value: "even", Label: "To even"})},
		{Name: "digits", Label: "Decimal places", Help: "The value is multiplied by ten to this power.",
			Kind: tool.Int(0, 22), Default: "2", Slider: tool.Stops(tool.Whole(0, 6))},
		{Name: "format", Label: "Format", Help: "A float format of at most 32 bits, by name or as eXmY.", Kind: formats,
			Default: "f32"},
		{Name: "keep_bits", Label: "Mantissa bits kept", Help: "Of float32's 23.", Kind: tool.Int(0, 23), Default: "10",
			Slider: tool.Stops(tool.Whole(0, 23))},
		{Name: "storage", Label: "Stored in",
			Help: "Casts the code to an integer of 8, 16 or 32 bits, which drops what does not fit.", Kind: storage, Place: tool.More},
		{Name: "fused", Label: "Fused multiply-add", Help: "Rounds each multiply and add once, as a compiler that contracts them does.",
			Kind: tool.Bool(), Default: "false", Place: tool.More},
	}
	for i := range params {
		name := params[i].Name
		params[i].When = func(a tool.Args) bool { return kindOf(a).Takes(name) }
	}
	codec := tool.Param{
		Name: "codec", Label: "Codec", Help: "How the number becomes an integer.",
		Kind: tool.Choice(codecs...), Default: quant.Kinds[0].Name,
	}
	return append([]tool.Param{codec}, params...)
}

// scaleIsTyped reports whether the scale or the zero point is the user's own, and not what the range gives.
// A link spells both out either way.
func scaleIsTyped(a tool.Args) bool {
	if !kindOf(a).Takes("scale") {
		return false
	}
	spec, err := specOf(a, kindOf(a).Names()...)
	return err != nil || spec != spec.Refit()
}

var valueParam = tool.Param{
	Name: "value", Label: "Try a value", Help: "One input to follow there and back, and to send every tick.",
	Kind: quantity(tool.Stored), Accent: true,
	Slider: func(a tool.Args) []float64 {
		if !(a.Float("min") < a.Float("max")) {
			return nil
		}
		return tool.Linear(a.Float("min"), a.Float("max"))
	},
}

var viewParams = []tool.Param{
	{Name: "zoom_min", Label: "Zoom from", Help: "The lowest input in the error chart.", Kind: quantity(tool.Stored),
		Place: tool.Hidden, ResetBy: []string{"min", "max"}},
	{Name: "zoom_max", Label: "Zoom to", Help: "The highest input in the error chart.", Kind: quantity(tool.Stored),
		Place: tool.Hidden, ResetBy: []string{"min", "max"}},
	{Name: "all_widths", Label: "Every width", Help: "Lists every width in the table by bits.", Kind: tool.Bool(),
		Place: tool.Hidden},
	{Name: "page", Label: "Page", Help: "The page of the table of codes. If absent, the one that holds the value.",
		Kind:  tool.Int(1, 1<<53),
		Place: tool.Hidden, ResetBy: []string{"codec", "min", "max", "resolution", "bits", "steps", "value"}},
}

func resolutionStops(a tool.Args) []float64 {
	span := a.Float("max") - a.Float("min")
	return tool.Logarithmic(span/(1<<20), span/2)
}

// stepStops are the counts that fill a width, and the even ones just below, which keep a centred zero.
func stepStops() (stops []float64) {
	for bits := 2; bits <= 24; bits++ {
		stops = append(stops, math.Ldexp(1, bits)-2, math.Ldexp(1, bits)-1)
	}
	return stops
}

// kindOf returns the chosen codec's row, or the default's if there is no such choice.
func kindOf(a tool.Args) *quant.Kind {
	if a.Tool.Param("codec") != nil {
		if kind, err := quant.Lookup(a.Text("codec")); err == nil {
			return kind
		}
	}
	return quant.Kinds[0]
}

// specOf fills a Spec from those of the named parameters that have values.
func specOf(a tool.Args, names ...string) (quant.Spec, error) {
	kind, given := kindOf(a), map[string]string{}
	for _, name := range names {
		if !kind.Takes(name) || !a.Has(name) {
			continue
		}
		given[name] = a.Text(name)
		if n, ok := tool.Get[any](a, name).(number.Number); ok {
			given[name] = quant.Text(n.Float32())
			if a.Tool.Param(name).Kind.Name == "integer" {
				given[name] = strconv.FormatInt(a.Int(name), 10)
			}
		}
	}
	return quant.Parse(kind.Name, given)
}

// derived gives a parameter the default that the codec would, knowing the other parameters named.
func derived(name string, from ...string) func(tool.Args) string {
	return func(a tool.Args) string {
		spec, err := specOf(a, from...)
		if err != nil {
			return ""
		}
		return settingOf(spec, name)
	}
}

func settingOf(spec quant.Spec, name string) string {
	for _, setting := range spec.Settings() {
		if setting.Name == name {
			return setting.Text
		}
	}
	return ""
}

func codecOf(a tool.Args) (*quant.Codec, error) {
	spec, err := specOf(a, kindOf(a).Names()...)
	if err != nil {
		return nil, blame(err)
	}
	c, err := quant.New(spec)
	return c, blame(err)
}

func blame(err error) error {
	if refusal, ok := errors.AsType[*quant.Error](err); ok {
		return tool.Invalid(refusal.Param, "%s", refusal.Message)
	}
	return err
}

// pairsOf lists a codec's parameters as name, text, name, text.
func pairsOf(c *quant.Codec) []string {
	pairs := []string{"codec", c.Codec}
	for _, setting := range c.Settings() {
		pairs = append(pairs, setting.Name, setting.Text)
	}
	return pairs
}

// queryOf is the query that gives c in quantize.
func queryOf(c *quant.Codec) string { return strings.TrimPrefix(tool.Link("", pairsOf(c)...), "/?") }

// linkTo returns the page with its codec replaced by c. Ends that do not move stay as they were typed.
func (p *page) linkTo(c *quant.Codec) string {
	query := make(tool.Query, 0, len(p.query)+len(c.Kind().Params))
	sameRange := c.Min == p.Min && c.Max == p.Max
	for _, pair := range p.query {
		switch {
		case pair.Name == "codec":
			query = append(query, tool.Pair{Name: "codec", Text: c.Codec})
			query = append(query, p.settingsOf(c)...)
		case p.Kind().Takes(pair.Name), pair.Name == "page":
		case strings.HasPrefix(pair.Name, "zoom_") && !sameRange:
		default:
			query = append(query, pair)
		}
	}
	return query.Link("/quantize")
}

func (p *page) settingsOf(c *quant.Codec) (pairs tool.Query) {
	for _, setting := range c.Settings() {
		if setting.Name == "min" && c.Min == p.Min || setting.Name == "max" && c.Max == p.Max {
			setting.Text = p.args.Text(setting.Name)
		}
		pairs = append(pairs, tool.Pair(setting))
	}
	return pairs
}

func shrinkQuantize(a tool.Args, share float64) (param, advice string) {
	c, err := codecOf(a)
	if err != nil || c.Work() < ticksOf(a) {
		return "duration", "A shorter duration has fewer ticks to follow."
	}
	param = "max"
	for _, name := range []string{"resolution", "bits", "steps", "scale", "digits"} {
		if a.Has(name) {
			param = name
		}
	}
	return param, fmt.Sprintf("About %d bits would be proved in time.", max(int(math.Log2(float64(c.Work())*share)), 1))
}
