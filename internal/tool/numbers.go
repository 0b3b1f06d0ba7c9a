package tool

import (
	"fmt"
	"math"
	"math/big"

	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
	"ulpscope/internal/show"
)

// Measure is what a number counts, and so which units it may carry.
type Measure struct {
	name  string
	units func(Args) number.Units
}

func fixed(name string, units number.Units) Measure {
	return Measure{name, func(Args) number.Units { return units }}
}

// The measures. Lengths and speeds come out in world units, durations in seconds.
var (
	Plain    = fixed("number", number.Units{})
	Duration = fixed("duration", number.Durations)
	Rate     = fixed("number", number.Rates)
	Degrees  = fixed("number", number.Degrees)
	Pixels   = fixed("number", number.Pixels)
	Share    = fixed("number", number.Shares)
	Length   = Measure{"length", func(a Args) number.Units { return number.Lengths(a.Unit()) }}
	Speed    = Measure{"speed", func(a Args) number.Units { return number.Speeds(a.Unit()) }}
)

// reading gives a length or a speed in the units that people use, and a vector's largest component so.
func (m Measure) reading(value any, a Args) string {
	per, measured := map[string]string{"length": "", "speed": "/s"}[m.name]
	if !measured || a.Tool.Param("unit") == nil || value == nil {
		return ""
	}
	return show.Length(Magnitude(value)*a.Metres()) + per
}

// Magnitude returns a Number's value, or the size of the largest of several.
func Magnitude(value any) float64 {
	if n, ok := value.(number.Number); ok {
		return n.Float64()
	}
	largest := 0.0
	several, _ := value.([]number.Number)
	for _, n := range several {
		largest = max(largest, math.Abs(n.Float64()))
	}
	return largest
}

// Rule returns what is wrong with a finite number, as the rest of a sentence that starts with the number, or "".
type Rule func(n number.Number, a Args) string

// Stored is for a number that is rounded to the tool's format, and so must be finite in it.
func Stored(n number.Number, a Args) string { return a.finiteIn(n, a.format()) }

func (a Args) finiteIn(n number.Number, format ieee.Format) string {
	value, flags := format.Round(n.Real, ieee.NearestEven)
	if n.Neg && n.Abs.Sign() != 0 && format.Unsigned {
		return fmt.Sprintf("is negative, and %s has no sign. Use a positive number, or a signed format.", format.Name)
	}
	if value.IsFinite() && flags&ieee.Overflow == 0 {
		return ""
	}
	cure := "Use a smaller number"
	if a.Tool.Format != nil && !math.IsInf(n.Float64(), 0) {
		cure += ", or a wider format"
	}
	return fmt.Sprintf("is beyond %s, whose largest value is %s. %s.", format.Name, Largest(format), cure)
}

// Largest gives a format's largest value for a message. Its shortest form would mislead where that rounds: 65500 for f16.
func Largest(format ieee.Format) string {
	if x := format.Max().Float64(); x < 1e12 {
		return show.F64(x)
	}
	return format.Max().Shortest()
}

// AboveZero is for a positive number that is only ever used exactly.
func AboveZero(n number.Number, _ Args) string {
	if n.Neg || n.Abs.Sign() == 0 {
		return "is not above zero. Use a positive number."
	}
	return ""
}

// Positive is for a number far enough above zero to divide by in float64.
func Positive(n number.Number, a Args) string {
	if fault := AboveZero(n, a); fault != "" || n.Float64() >= 0x1p-1022 {
		return fault
	}
	return "is too close to zero to compute with. Use 1e-307 or more."
}

// NotNegative is for zero or more.
func NotNegative(n number.Number, _ Args) string {
	if n.Neg && n.Abs.Sign() != 0 {
		return "is negative. Use zero or more."
	}
	return ""
}

// Between is for a number from low to high, both included.
func Between(low, high float64) Rule {
	return func(n number.Number, _ Args) string {
		if x := n.Float64(); x < low || x > high {
			return fmt.Sprintf("is out of range. Use %s to %s.", show.F64(low), show.F64(high))
		}
		return ""
	}
}

// Below is for a number less than limit.
func Below(limit float64) Rule {
	return func(n number.Number, _ Args) string {
		if n.Float64() >= limit {
			return fmt.Sprintf("is too large. Use less than %s.", show.F64(limit))
		}
		return ""
	}
}

// check applies the rules. Every number must also be finite in the tool's format, or in f32 if that reaches further.
func check(text string, n number.Number, a Args, rules []Rule) error {
	if n.Class != ieee.Finite {
		return fmt.Errorf("%s is not finite. Use an ordinary number.", number.Quote(text))
	}
	for _, rule := range rules {
		if fault := rule(n, a); fault != "" {
			return fmt.Errorf("%s %s", number.Quote(text), fault)
		}
	}
	if math.IsInf(float64(n.Float32()), 0) {
		if fault := a.finiteIn(n, a.widestFormat()); fault != "" {
			return fmt.Errorf("%s %s", number.Quote(text), fault)
		}
	}
	return nil
}

// Number is one finite number. Read it with Args.Number, Float or Rat.
func Number(measure Measure, rules ...Rule) Kind {
	return Kind{Name: measure.name, Reading: measure.reading, Parse: func(text string, in *Input) (any, error) {
		n, err := in.Reader(measure.units(in.Args)).Number(text)
		if err != nil {
			return nil, err
		}
		return n, check(text, n, in.Args, rules)
	}}
}

// Int is a whole number from low to high. Read it with Args.Int.
func Int(low, high int64) Kind {
	return Kind{Name: "integer", Parse: func(text string, in *Input) (any, error) {
		n, err := in.Reader(number.Units{}).Number(text)
		if err != nil {
			return nil, err
		}
		if whole, ok := n.Int64(); !ok || whole < low || whole > high {
			return nil, fmt.Errorf("%s will not do. Use a whole number from %s to %s.",
				number.Quote(text), show.Count(low), show.Count(high))
		}
		return n, nil
	}}
}

// Point is three numbers, or one for all three. Read it with Args.Numbers.
func Point(measure Measure, rules ...Rule) Kind {
	return several("vector", measure, rules, (*number.Reader).Point)
}

// Vector is exactly size numbers. Read it with Args.Numbers.
func Vector(size int, measure Measure, rules ...Rule) Kind {
	return several("vector", measure, rules, func(reader *number.Reader, text string) ([]number.Number, error) {
		return reader.Vector(text, size)
	})
}

// List is up to most numbers, separated by semicolons. Read it with Args.Numbers.
func List(most int, measure Measure, rules ...Rule) Kind {
	kind := several("list", measure, rules, func(reader *number.Reader, text string) ([]number.Number, error) {
		numbers, err := reader.List(text)
		if len(numbers) > most {
			return nil, fmt.Errorf("The list is too long. Give at most %d numbers.", most)
		}
		return numbers, err
	})
	kind.Reading = func(value any, _ Args) string { // 0,10 is one number, with a decimal comma
		numbers, _ := value.([]number.Number)
		items := make([]string, len(numbers))
		for i, n := range numbers {
			items[i] = show.Num(n.Float64())
		}
		return show.List(items, "and")
	}
	return kind
}

func several(name string, measure Measure, rules []Rule, read func(*number.Reader, string) ([]number.Number, error)) Kind {
	return Kind{Name: name, Reading: measure.reading, Parse: func(text string, in *Input) (any, error) {
		numbers, err := read(in.Reader(measure.units(in.Args)), text)
		for i := 0; err == nil && i < len(numbers); i++ {
			err = check(text, numbers[i], in.Args, rules)
		}
		return numbers, err
	}}
}

// Number returns a Number or Int parameter exactly, or zero if it is absent.
func (a Args) Number(name string) number.Number {
	n := Get[number.Number](a, name)
	if n.Abs == nil {
		n.Abs = new(big.Rat)
	}
	return n
}

// Numbers returns a Point, Vector or List parameter.
func (a Args) Numbers(name string) []number.Number { return Get[[]number.Number](a, name) }

// Rat returns a number as a new exact rational.
func (a Args) Rat(name string) *big.Rat { return a.Number(name).Rat() }

// Float returns a number rounded once to float64.
func (a Args) Float(name string) float64 { return a.Number(name).Float64() }

// Int returns an Int parameter.
func (a Args) Int(name string) int64 {
	whole, _ := a.Number(name).Int64()
	return whole
}

// Metres returns the length of one world unit.
func (a Args) Metres() float64 {
	metres, _ := a.Unit().Float64()
	return metres
}

// Unit returns the exact length of one world unit, in metres. It must not be modified.
func (a Args) Unit() *big.Rat {
	if a.Tool.Param("unit") != nil && a.Has("unit") {
		return Get[*big.Rat](a, "unit")
	}
	return big.NewRat(1, 1)
}

func (a Args) format() ieee.Format {
	if a.Tool.Format != nil {
		if format := a.Tool.Format(a); format != (ieee.Format{}) {
			return format
		}
	}
	return ieee.F32
}

// widestFormat is the tool's format, or f32 if that reaches further.
func (a Args) widestFormat() ieee.Format {
	if format := a.format(); format.Max().Float64() > math.MaxFloat32 {
		return format
	}
	return ieee.F32
}
