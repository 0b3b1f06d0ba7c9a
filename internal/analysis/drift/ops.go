package drift

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
	sim "ulpscope/internal/sim/drift"
	"ulpscope/internal/tool"
)

const maxOps = 64

// op is an operation, and how it was typed.
type op struct {
	sim.Op
	text string
}

var (
	opWord    = regexp.MustCompile(`^\pL*`)
	namedAxis = regexp.MustCompile(`(?i)^([-−+]?)([xyz])(?:[\s,:\p{Zs}]+|$)`)
	inRadians = regexp.MustCompile(`(?i)rad(?:s|ians?)?$`)
	partition = regexp.MustCompile(`[\s,\p{Zs}]+`)
)

func opsKind() tool.Kind {
	return tool.Kind{Name: "operations", Control: tool.TextArea, Parse: parseOps, Reading: turnReading, Rows: &tool.Rows{
		Noun: "operation", Semicolons: true,
		Kinds: []tool.RowKind{
			{Name: "rotate", Label: "Rotate", Arguments: "z 1"},
			{Name: "move", Label: "Move per second", Arguments: "1 0 0"},
			{Name: "translate", Label: "Translate", Arguments: "0.1 0 0"},
			{Name: "scale", Label: "Scale", Arguments: "1.00001"},
		},
	}}
}

// turnReading gives a lone rotation's rate, so that radians typed as degrees stand out.
func turnReading(value any, a tool.Args) string {
	ops, _ := value.([]op)
	turns := slices.DeleteFunc(slices.Clone(ops), func(o op) bool { return o.Verb != sim.Rotate })
	if len(turns) != 1 || !a.Has("tick") {
		return ""
	}
	angle := turns[0].Amount.Float64()
	if turns[0].Radians {
		angle *= 180 / math.Pi
	}
	return "turns " + degrees(angle*a.Float("tick")) + " a second"
}

func parseOps(text string, in *tool.Input) (any, error) {
	lines := splitOps(text)
	if len(lines) == 0 {
		return nil, errors.New("There is no operation here. Type one, such as rotate z 1.")
	}
	if len(lines) > maxOps {
		return nil, fmt.Errorf("There are %d operations, and the limit is %d. Merge or drop some.", len(lines), maxOps)
	}
	ops := make([]op, len(lines))
	for i, line := range lines {
		parsed, err := parseOp(line, in)
		if err != nil {
			return nil, fmt.Errorf("Operation %d, %s: %w", i+1, number.Quote(line), err)
		}
		ops[i] = op{parsed, line}
	}
	return ops, nil
}

// splitOps cuts at line ends, and at semicolons other than those inside a vector's brackets.
func splitOps(text string) []string {
	var lines []string
	start, depth := 0, 0
	for i, c := range text + "\n" {
		switch {
		case strings.ContainsRune("([{<", c):
			depth++
		case strings.ContainsRune(")]}>", c):
			depth--
		case c == '\n' || c == '\r' || c == ';' && depth <= 0:
			if line := strings.TrimSpace(text[start:i]); line != "" {
				lines = append(lines, line)
			}
			start, depth = i+1, 0
		}
	}
	return lines
}

func parseOp(line string, in *tool.Input) (o sim.Op, err error) {
	word := opWord.FindString(line)
	rest := strings.TrimSpace(line[len(word):])
	switch strings.ToLower(word) {
	case "translate":
		o.Verb = sim.Translate
		o.Vector, err = readVector(rest, in, tool.Length, tool.Stored)
	case "move":
		o.Verb = sim.Move
		o.Vector, err = readVector(rest, in, tool.Speed, tool.Stored)
	case "scale":
		o.Verb = sim.Scale
		if o.Amount, err = readNumber(rest, in, tool.Plain, tool.Stored); err != nil {
			if _, notVector := readVector(rest, &tool.Input{Args: in.Args}, tool.Plain); notVector == nil && partition.MatchString(rest) {
				err = errors.New("Scaling is the same on every axis. Give one number, as in scale 1.001.")
			}
		}
	case "rotate":
		return parseRotation(rest, in)
	default:
		err = errors.New("Start it with translate, move, scale or rotate.")
	}
	return o, err
}

func parseRotation(text string, in *tool.Input) (sim.Op, error) {
	if m := namedAxis.FindStringSubmatch(text); m != nil {
		axis := []string{"0", "0", "0"}
		axis[strings.Index("xyz", strings.ToLower(m[2]))] = m[1] + "1"
		return readRotation(strings.Join(axis, " "), text[len(m[0]):], in)
	}
	// An angle may hold spaces too (1 / 3 rad), so try the last few places where the axis could end.
	const mostTries = 6
	cuts := partition.FindAllStringIndex(text, -1)
	for _, cut := range slices.Backward(cuts[max(len(cuts)-mostTries, 0):]) {
		axis, angle := text[:cut[0]], text[cut[1]:]
		if _, err := readRotation(axis, angle, &tool.Input{Args: in.Args}); err == nil || errors.Is(err, errZeroAxis) {
			return readRotation(axis, angle, in)
		}
	}
	return sim.Op{}, errors.New("Give an axis (x, y, z or three numbers) and then an angle, " +
		"as in rotate z 1 or rotate 1 1 0 0.02rad.")
}

var errZeroAxis = errors.New("Its axis is zero, and so has no direction. Use x, y, " +
	"z or three numbers that are not all zero.")

func readRotation(axis, angle string, in *tool.Input) (o sim.Op, err error) {
	o.Verb = sim.Rotate
	if o.Vector, err = readVector(axis, in, tool.Plain); err != nil {
		return o, err
	}
	measure, bare := tool.Degrees, inRadians.ReplaceAllString(angle, "")
	if o.Radians = bare != angle; o.Radians {
		measure = tool.Plain
	}
	if o.Amount, err = readNumber(bare, in, measure); err != nil {
		return o, err
	}
	if !slices.ContainsFunc(o.Vector[:], func(x ieee.Real) bool { return x.Abs.Sign() != 0 }) {
		return o, errZeroAxis
	}
	return o, nil
}

func readNumber(text string, in *tool.Input, measure tool.Measure, rules ...tool.Rule) (ieee.Real, error) {
	n, err := tool.Number(measure, rules...).Parse(text, in)
	if err != nil {
		return ieee.Real{}, err
	}
	return realOf(n.(number.Number)), nil
}

func readVector(text string, in *tool.Input, measure tool.Measure, rules ...tool.Rule) ([3]ieee.Real, error) {
	v, err := tool.Vector(3, measure, rules...).Parse(text, in)
	if err != nil {
		return [3]ieee.Real{}, err
	}
	return realsOf(v.([]number.Number)), nil
}

// realOf takes a number too small to be kept exactly as zero, so that the reference shows no stand-in's digits.
func realOf(n number.Number) ieee.Real {
	if n.Clamped {
		n.Abs = ieee.FromFloat64(0).Abs
	}
	return n.Real
}

func realsOf(v []number.Number) [3]ieee.Real {
	return [3]ieee.Real{realOf(v[0]), realOf(v[1]), realOf(v[2])}
}
