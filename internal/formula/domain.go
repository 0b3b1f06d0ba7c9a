package formula

import (
	"math"
	"slices"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/show"
)

// Domain is a set of points: every value of a precision between two ends, for each component.
type Domain struct {
	Precision rounded.Precision
	Low, High []float64
	Units     []Input // those that are unit vectors; their ends are −1 and 1
}

// InputPrecision is the default precision of inputs: single, or double if any input's variable is.
func (p *Program) InputPrecision() rounded.Precision {
	precision := rounded.Single
	for _, input := range p.Inputs {
		precision = max(precision, input.Precision)
	}
	return precision
}

// NewDomain rounds the ranges, one for each input in order, to a precision. Its error is a *RangeError.
func NewDomain(inputs []Input, ranges []Range, precision rounded.Precision) (Domain, error) {
	d := Domain{Precision: precision}
	for i, input := range inputs {
		low, high, err := ranges[i].Ends(input.Size, precision)
		if err != nil {
			return d, err
		}
		d.Low, d.High = append(d.Low, low...), append(d.High, high...)
		if ranges[i].Unit {
			d.Units = append(d.Units, input)
		}
		if len(d.Low) > MaxComponents {
			return d, ranges[i].fault("The inputs have more than %d components. "+
				"Write the constant ones into the code.", MaxComponents)
		}
	}
	return d, nil
}

// Ends returns the least and greatest value of each component, for a variable of the given size.
func (r Range) Ends(size int, precision rounded.Precision) (low, high []float64, err error) {
	if r.Size != size && r.Size != 1 {
		return nil, nil, r.fault("%s has %s in the code, but %d here. Make them agree.",
			r.Name, show.Plural(size, "component"), r.Size)
	}
	if r.Unit {
		return slices.Repeat([]float64{-1}, size), slices.Repeat([]float64{1}, size), nil
	}
	var ends [2][]float64
	for side := range ends {
		text := r.ends[min(side, len(r.ends)-1)]
		numbers, _ := readEnd(text, size, QuietReader)
		for i := range size {
			value := precision.RoundReal(numbers[min(i, len(numbers)-1)].Real)
			if math.IsInf(value, 0) {
				return nil, nil, r.fault("%s: %s is past the largest %s, %s. Use a smaller value or a wider input format.",
					r.Name, text, precision, show.Num(precision.Max()))
			}
			if value == 0 && !r.Single() {
				value = 0 // a range holds zero once, as +0
			}
			ends[side] = append(ends[side], value)
		}
	}
	for i := range size {
		if ends[0][i] > ends[1][i] {
			return nil, nil, r.fault("%s runs backwards, from %s to %s. Put the smaller end first.",
				r.Name, r.ends[0], r.ends[1])
		}
	}
	return ends[0], ends[1], nil
}

// Values counts the values of one component.
func (d Domain) Values(component int) float64 {
	return float64(uint64(d.Precision.Ordinal(d.High[component])-d.Precision.Ordinal(d.Low[component]))) + 1
}

// Varying returns those of the components that have more than one value.
func (d Domain) Varying(components []int) []int {
	return slices.DeleteFunc(slices.Clone(components), func(c int) bool { return d.Low[c] == d.High[c] })
}

// UnitAt returns the unit vector that a component belongs to, if it does.
func (d Domain) UnitAt(component int) (Input, bool) {
	for _, unit := range d.Units {
		if component >= unit.First && component < unit.First+unit.Size {
			return unit, true
		}
	}
	return Input{}, false
}

// Clone returns a copy whose ends may be changed.
func (d Domain) Clone() Domain {
	d.Low, d.High = slices.Clone(d.Low), slices.Clone(d.High)
	return d
}

// Nearest returns the value of a component that is nearest to x.
func (d Domain) Nearest(component int, x float64) float64 {
	x = d.Precision.Round(x)
	switch low, high := d.Low[component], d.High[component]; {
	case !(x > low):
		return low
	case x >= high:
		return high
	case x == 0:
		return 0
	}
	return x
}

// Normalize scales v to unit length and rounds it, so that it is a real unit vector with its components rounded.
func (d Domain) Normalize(v []float64) {
	var square rounded.Pair
	for _, x := range v {
		square = square.Add(rounded.Product(x, x))
	}
	if !(square.Hi > 0x1p-500) {
		clear(v)
		v[0] = 1
		return
	}
	length := square.Sqrt()
	for i, x := range v {
		if v[i] = d.Precision.Round(rounded.Pair{Hi: x}.Div(length).Hi); v[i] == 0 {
			v[i] = 0
		}
	}
}
