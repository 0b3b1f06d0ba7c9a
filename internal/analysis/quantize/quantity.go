package quantize

import (
	"cmp"
	"math"
	"math/big"
	"regexp"

	"ulpscope/internal/number"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// The things that a number can be.
const (
	aLength = "length"
	anAngle = "angle"
	aTime   = "time"
	aUV     = "uv"
	aChange = "change"
)

var quantityParams = []tool.Param{
	{Name: "quantity", Label: "The number is", Help: "What it stands for, so that errors are given in its own units.",
		Kind: tool.Choice(
			tool.Option{Label: "Just a number"},
			tool.Option{Value: aLength, Label: "A length or position"},
			tool.Option{Value: anAngle, Label: "An angle in degrees"},
			tool.Option{Value: aTime, Label: "A time in seconds"},
			tool.Option{Value: aUV, Label: "A texture coordinate (UV)"},
			tool.Option{Value: aChange, Label: "A change, sent every tick"},
		)},
	{Name: "unit", Label: "World unit", Help: "The length that 1 stands for: m in Unity and Godot, cm in Unreal.",
		Kind: tool.WorldUnit(), Default: "m", When: tool.Is("quantity", aLength)},
	{Name: "texture", Label: "Texture size", Help: "Its width in pixels, which a UV of 1 spans.",
		Kind: tool.Number(tool.Pixels, tool.Between(1, 1<<24)), Default: "2048", When: tool.Is("quantity", aUV)},
}

// measures are the units that a number may be typed in. One that may be anything takes them all.
func measures(a tool.Args) []tool.Measure {
	switch a.Text("quantity") {
	case aLength:
		return []tool.Measure{tool.Length}
	case anAngle:
		return []tool.Measure{tool.Degrees}
	case aTime:
		return []tool.Measure{tool.Duration}
	case aUV:
		return []tool.Measure{tool.Plain}
	}
	return []tool.Measure{tool.Length, tool.Degrees, tool.Duration}
}

// inOwnUnits returns a kind that reads its text in the first of the quantity's measures that can.
func inOwnUnits(like tool.Kind, in func(tool.Measure) tool.Kind) tool.Kind {
	like.Parse = func(text string, input *tool.Input) (any, error) {
		var first error
		for _, measure := range measures(input.Args) {
			value, err := in(measure).Parse(text, input)
			if err == nil {
				return value, nil
			}
			first = cmp.Or(first, err)
		}
		return nil, first
	}
	return like
}

var texelSuffix = regexp.MustCompile(`(?i)\s*(texels?|pixels?|px)\s*$`)

// quantity is a number in the user's own terms, which may be metres, degrees, seconds or texels.
func quantity(rules ...tool.Rule) tool.Kind {
	kind := inOwnUnits(tool.Number(tool.Plain), func(m tool.Measure) tool.Kind { return tool.Number(m, rules...) })
	parse := kind.Parse
	kind.Parse = func(text string, in *tool.Input) (any, error) {
		if !in.Args.Has("texture") || !texelSuffix.MatchString(text) {
			return parse(text, in)
		}
		value, err := parse(texelSuffix.ReplaceAllString(text, ""), in)
		if err != nil {
			return nil, err
		}
		uv := value.(number.Number)
		uv.Abs = new(big.Rat).Quo(uv.Abs, in.Args.Rat("texture"))
		return uv, nil
	}
	return kind
}

// amount is a quantity that is a size, such as a tolerance. The form shows what it comes to.
func amount(rules ...tool.Rule) tool.Kind {
	kind := quantity(rules...)
	kind.Reading = func(value any, a tool.Args) string {
		if u := unitsOf(a); u.scale != 1 || u.quantity == aLength {
			return u.size(tool.Magnitude(value))
		}
		return ""
	}
	return kind
}

// quantities is a list of them.
func quantities(most int, rules ...tool.Rule) tool.Kind {
	return inOwnUnits(tool.List(most, tool.Plain), func(m tool.Measure) tool.Kind { return tool.List(most, m, rules...) })
}

// units words numbers in the user's own terms.
type units struct {
	quantity string
	scale    float64 // metres in a world unit, or texels in a UV of 1; otherwise 1
	suffix   string  // follows a value as the user would type it
}

func unitsOf(a tool.Args) units {
	u := units{quantity: a.Text("quantity"), scale: 1}
	switch u.quantity {
	case aLength:
		u.scale, u.suffix = a.Metres(), "\u00a0units"
		if _, named := number.LengthUnit(a.Text("unit")); named {
			u.suffix = "\u00a0" + a.Text("unit")
		}
	case anAngle:
		u.suffix = "°"
	case aTime:
		u.suffix = "\u00a0s"
	case aUV:
		u.scale = a.Float("texture")
	}
	return u
}

// size words a step or a typical error.
func (u units) size(x float64) string { return u.word(x, show.Length, show.Duration, show.Sig) }

// bound words a worst error, and never as less than it is.
func (u units) bound(x float64) string { return u.word(x, show.LengthUp, show.DurationUp, show.Up) }

// signed words one input's error.
func (u units) signed(x float64) string {
	if x > 0 {
		return "+" + u.size(x)
	}
	return u.size(x)
}

func (u units) word(x float64, length, duration func(float64) string, plain func(float64, int) string) string {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return plain(x, 4)
	}
	switch u.quantity {
	case aLength:
		return length(x * u.scale)
	case aTime:
		return duration(x)
	case aUV:
		if text := plain(x*u.scale, 3); text != "1" {
			return text + "\u00a0texels"
		}
		return "1\u00a0texel"
	}
	return plain(x, 4) + u.suffix
}

// value words an input exactly.
func (u units) value(x float32) string { return show.F32(x) + u.suffix }

// span words a range exactly.
func (u units) span(low, high float32) string { return u.between(show.F32(low), show.F32(high)) }

// between gives the unit once, except for the degree sign, which belongs to its number.
func (u units) between(low, high string) string {
	return low + labelIf(u.quantity == anAngle, u.suffix) + " to " + high + u.suffix
}

// returned words a decoded value for a sentence.
func (u units) returned(y float32) string {
	switch {
	case y != y:
		return "NaN"
	case math.IsInf(float64(y), 1):
		return "infinity"
	case math.IsInf(float64(y), -1):
		return "minus infinity"
	}
	return show.Num(float64(y)) + u.suffix
}

// zeroAs words what zero comes back as, which is also its error.
func (u units) zeroAs(y float32) string {
	if u.quantity == aUV {
		return u.returned(y)
	}
	return u.size(float64(y))
}

// chartUnit is a unit for a chart's errors, and how many of it make 1.
type chartUnit struct {
	name   string
	perOne float64
}

var chartUnits = map[string][]chartUnit{
	aLength: {{"m", 1}, {"mm", 1e3}, {"µm", 1e6}},
	aTime:   {{"s", 1}, {"ms", 1e3}, {"µs", 1e6}},
	anAngle: {{"degrees", 1}},
	aUV:     {{"texels", 1}},
}

// forChart returns the unit in which errors of about this size read best.
func (u units) forChart(size float64) chartUnit {
	chosen := chartUnit{perOne: 1}
	for _, unit := range chartUnits[u.quantity] {
		chosen = chartUnit{unit.name, unit.perOne * u.scale}
		if size*chosen.perOne >= 0.1 {
			break
		}
	}
	return chosen
}

// label heads an axis.
func (c chartUnit) label(what string) string {
	if c.name == "" {
		return what
	}
	return what + ", " + c.name
}
