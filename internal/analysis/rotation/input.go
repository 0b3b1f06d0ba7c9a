package rotation

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"ulpscope/internal/number"
	"ulpscope/internal/quant/rotation"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// input is the user's value, as the codec receives it.
type input struct {
	rotation.Vec
	given      bool
	normalised bool
	length     float64 // as typed, if it was normalised
}

// A value whose squared length lies between these is encoded as typed.
var shortest, longest = big.NewRat(999*999, 1e6), big.NewRat(1001*1001, 1e6)

func (s subject) readInput(a tool.Args) (input, error) {
	switch {
	case a.Has("value"):
		return s.readComponents(a.Numbers("value"))
	case s.Family == rotation.Direction:
		return input{}, nil
	}
	if original, ok := s.roundedFrom(a); ok {
		return original, nil
	}
	switch {
	case a.Has("axis_angle"):
		numbers := a.Numbers("axis_angle")
		axis, ok := unit(numbers[:3])
		if !ok {
			return input{}, tool.Invalid("axis_angle",
				"The axis is zero, so it points nowhere. Give x, y and z and then the degrees, such as 0 1 0 45.")
		}
		return input{Vec: rotation.FromAxisAngle(axis, numbers[3].Float64()).Round(), given: true}, nil
	case a.Has("euler"):
		var degrees rotation.Exact
		for i, n := range a.Numbers("euler") {
			degrees[i] = n.Float64()
		}
		return input{Vec: rotation.FromEuler(degrees, rotation.Order(a.Text("order"))).Round(), given: true}, nil
	}
	return input{}, nil
}

// angleForms are the parameters that give a rotation in degrees.
var angleForms = []string{"axis_angle", "euler"}

// roundedFrom returns the quaternion that the angles on the form were made from, unless they have been edited.
// Angles alone cannot hold its last bits, its length or its sign.
func (s subject) roundedFrom(a tool.Args) (input, bool) {
	if !a.Has("rounded_from") {
		return input{}, false
	}
	original, err := s.readComponents(a.Numbers("rounded_from"))
	if err != nil {
		return input{}, false
	}
	spellings := s.spellings(original.Vec, rotation.Order(a.Text("order")))
	return original, slices.ContainsFunc(angleForms, func(form string) bool { return a.Text(form) == spellings[form] })
}

func (s subject) readComponents(numbers []number.Number) (input, error) {
	direction, ok := unit(numbers)
	if !ok {
		return input{}, tool.Invalid("value",
			"Every component is zero, which is no %s. Give one of unit length, such as %s.", s.noun,
			s.typed(s.Rest()))
	}
	in, squared := input{given: true}, new(big.Rat)
	var typed rotation.Exact
	for i, n := range numbers {
		in.Vec[i], typed[i] = n.Float32(), n.Float64()
		squared.Add(squared, new(big.Rat).Mul(n.Abs, n.Abs))
	}
	if squared.Cmp(shortest) < 0 || squared.Cmp(longest) > 0 {
		return input{Vec: direction.Round(), given: true, normalised: true, length: typed.Dot(direction)}, nil
	}
	return in, nil
}

// unit normalises numbers of any size, and reports false if all are zero.
func unit(numbers []number.Number) (v rotation.Exact, ok bool) {
	largest := new(big.Rat)
	for _, n := range numbers {
		if n.Abs.Cmp(largest) > 0 {
			largest = n.Abs
		}
	}
	if largest.Sign() == 0 {
		return v, false
	}
	for i, n := range numbers {
		v[i], _ = new(big.Rat).Quo(n.Rat(), largest).Float64()
	}
	return v.Unit(), true
}

// typed writes v so that it reads back as the same float32s.
func (s subject) typed(v rotation.Vec) string {
	texts := make([]string, s.Size())
	for i := range texts {
		texts[i] = show.Typed32(v[i])
	}
	return strings.Join(texts, " ")
}

func (p *page) warnLength(r *report.Report) {
	if lost := p.codec.Error(p.input.Vec); p.input.given && lost > p.bound {
		r.Warn(report.Warning{
			Code:  "past-bound",
			Title: fmt.Sprintf("This %s loses %s, more than the codec's limit.", p.noun, degrees(lost)),
			Message: fmt.Sprintf("Its length is %s, and the limit holds only for unit length. Normalise before you encode.",
				show.Sig(p.input.Exact().Length(), 7)),
			Fix: report.Link{Label: "Use the normalised value", URL: p.load(p.input.Exact().Unit().Round())},
		})
	}
	if !p.input.normalised {
		return
	}
	r.Warn(report.Warning{
		Code: "not-unit", Title: fmt.Sprintf("This %s has length %s, not 1.", p.noun, show.Sig(p.input.length, 5)),
		Message: "It was normalised here. Most codecs do not do that for you, and would send a different " + p.noun + ".",
		Fix:     report.Link{Label: "Use the normalised value", URL: p.load(p.input.Vec)},
	})
}

// spellings gives a quaternion as each of the parameters that can hold one.
func (s subject) spellings(q rotation.Vec, order rotation.Order) map[string]string {
	typed := func(numbers ...float64) string {
		texts := make([]string, len(numbers))
		for i, x := range numbers {
			texts[i] = show.Typed(decimals(x, 5))
		}
		return strings.Join(texts, " ")
	}
	axis, degrees := q.Exact().AxisAngle()
	euler := q.Exact().Euler(order)
	return map[string]string{
		"value": s.typed(q), "axis_angle": typed(axis[0], axis[1], axis[2], degrees),
		"euler": typed(euler[:3]...),
	}
}

// addEquivalents lets the form's tabs show the value in its other forms, without changing it.
func (p *page) addEquivalents(r *report.Report) {
	if !p.input.given || p.Family != rotation.Rotation {
		return
	}
	r.Equivalents = p.spellings(p.input.Vec, rotation.Order(p.args.Text("order")))
	r.Kept = map[string]string{}
	for _, form := range angleForms {
		if !p.args.Has(form) {
			r.Kept[form] = tool.Query{}.With("rounded_from", p.typed(p.input.Vec)).String()
		}
	}
}
