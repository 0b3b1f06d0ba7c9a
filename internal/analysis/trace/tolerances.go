package trace

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"ulpscope/internal/number"
	"ulpscope/internal/show"
	"ulpscope/internal/snapshot/tune"
	"ulpscope/internal/tool"
)

// A tolerance is the error that a field may have.
type tolerance struct {
	field   string
	size    float64 // in the recording's own unit
	measure measure
	assumed bool
}

// A measure is what a field's numbers are known to count.
type measure uint8

const (
	plain measure = iota
	length
	speed
	degrees
)

var (
	tolerancesKind = tool.Kind{Name: "tolerances", Parse: parseTolerances}
	toleranceName  = regexp.MustCompile(`([^\s,;=]+)\s*=`)
)

func parseTolerances(text string, in *tool.Input) (any, error) {
	names := toleranceName.FindAllStringSubmatchIndex(text, -1)
	if len(names) == 0 || names[0][0] != 0 {
		return nil, fmt.Errorf(
			"%s does not start with a field. Write each tolerance as field=size, such as pos=1mm rot=0.5.",
			number.Quote(text),
		)
	}
	var list []tolerance
	for i, name := range names {
		end := len(text)
		if i+1 < len(names) {
			end = names[i+1][0]
		}
		t, err := parseTolerance(text[name[2]:name[3]], strings.Trim(text[name[1]:end], " \t\r\n,;"), in)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(list, func(other tolerance) bool { return strings.EqualFold(other.field, t.field) }) {
			return nil, fmt.Errorf("%s is given twice. Keep one.", number.Quote(t.field))
		}
		list = append(list, t)
	}
	return list, nil
}

func parseTolerance(field, text string, in *tool.Input) (tolerance, error) {
	world := in.Args.Unit()
	byMeasure := []number.Units{length: number.Lengths(world), speed: number.Speeds(world), degrees: number.Degrees}
	for m, units := range byMeasure {
		n, err := in.Reader(units).Number(text)
		if size := n.Float64(); err == nil && size >= 0 && !math.IsInf(size, 0) {
			return tolerance{field: field, size: size, measure: measure(m)}, nil
		}
	}
	return tolerance{}, fmt.Errorf(
		"%s is no tolerance for %s. Use a size such as 0.001, 1mm, 2cm/s or 0.5°, or 0 for exact.",
		number.Quote(text),
		number.Quote(field),
	)
}

// assign gives each group its tolerance, or the usual one.
func assign(given []tolerance, groups []tune.Group) ([]tolerance, error) {
	assigned := make([]tolerance, len(groups))
	names := make([]string, len(groups))
	for i, g := range groups {
		names[i] = g.Name
		assigned[i] = tolerance{field: g.Name, size: g.UsualTolerance(), assumed: g.UsualTolerance() > 0}
		if g.InDegrees() {
			assigned[i].measure = degrees
		}
	}
	for _, t := range given {
		i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, t.field) })
		switch {
		case i < 0:
			return nil, fmt.Errorf("The recording has no field %s. Its fields are %s.", number.Quote(t.field), listSome(names))
		case groups[i].InDegrees() && (t.measure == length || t.measure == speed):
			return nil, fmt.Errorf("%s turns, so its tolerance is in degrees, such as %[1]s=0.5.", names[i])
		}
		assigned[i] = tolerance{field: names[i], size: t.size, measure: max(t.measure, assigned[i].measure)}
	}
	return assigned, nil
}

func sizes(tolerances []tolerance) []float64 {
	list := make([]float64, len(tolerances))
	for i, t := range tolerances {
		list[i] = t.size
	}
	return list
}

// spell writes tolerances as the parameter takes them. metres is the length of a world unit.
func spell(tolerances []tolerance, metres float64) string {
	var words []string
	for _, t := range tolerances {
		millimetres := show.Typed(show.Round(t.size*metres*1000, 12))
		switch t.measure {
		case length:
			words = append(words, t.field+"="+millimetres+"mm")
		case speed:
			words = append(words, t.field+"="+millimetres+"mm/s")
		default:
			words = append(words, t.field+"="+show.Typed(t.size))
		}
	}
	return strings.Join(words, " ")
}

// text shows an error in the tolerance's measure, rounded up.
func (t tolerance) text(size, metres float64) string {
	size = show.Round(size, 12)
	switch {
	case size == 0:
		return "exact"
	case t.measure == length:
		return show.LengthUp(show.Round(size*metres, 12))
	case t.measure == speed:
		return show.LengthUp(show.Round(size*metres, 12)) + "/s"
	case t.measure == degrees:
		return show.Up(size, 3) + "°"
	}
	return show.Up(size, 3)
}

// listSome joins the first few names.
func listSome(names []string) string {
	const most = 8
	if len(names) > most {
		names = append(slices.Clone(names[:most-1]), fmt.Sprint(len(names)-most+1, " more"))
	}
	return show.List(names, "and")
}
