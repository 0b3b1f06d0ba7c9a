package tool

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
	"ulpscope/internal/show"
)

// Kind says how a parameter's text is read, and which control edits it.
type Kind struct {
	Name    string // for the reference: "number", "length", "choice"
	Control Control
	Options []Option
	// Open says that Options are only the usual ones, and Parse takes others too.
	Open bool
	Rows *Rows
	// Accept lists a file's extensions, and Sample labels the link to the tool's built-in one.
	Accept, Sample string
	// Reading says how a value was understood, where its text alone leaves doubt: the length that 30000 stands for.
	Reading func(value any, a Args) string
	// Parse returns the value that Get will give. A plain error is blamed on the parameter.
	Parse func(text string, in *Input) (any, error)
}

// Control is a kind of form field.
type Control uint8

// The controls.
const (
	TextField Control = iota
	TextArea
	Select
	Checkbox
	FileDrop
)

// Option is one value of a choice.
type Option struct {
	Value   string // lower case
	Label   string
	Help    string // shown under the field while chosen
	Heading string // groups options in the list
	Aliases []string
	// Unlisted keeps a curiosity out of the list, except while it is chosen. Links and flags take it as any other.
	Unlisted bool
}

// Input is what a Parse function may use besides its text.
type Input struct {
	Args Args // the other parameters
	// Spelling, if Parse sets it, replaces the typed text in the link.
	Spelling string
	readers  []*number.Reader
}

// Reader returns a number reader whose notes become the report's warnings.
func (in *Input) Reader(units number.Units) *number.Reader {
	reader := &number.Reader{Units: units, Format: in.Args.format()}
	in.readers = append(in.readers, reader)
	return reader
}

// Text is any text, as typed.
func Text() Kind {
	return Kind{Name: "text", Parse: func(text string, _ *Input) (any, error) { return text, nil }}
}

// Choice is one of the options, in any letter case. Read it with Args.Text.
func Choice(options ...Option) Kind {
	return Kind{Name: "choice", Control: Select, Options: options, Parse: func(text string, in *Input) (any, error) {
		values := make([]string, len(options))
		for i, option := range options {
			if strings.EqualFold(text, option.Value) || slices.Contains(option.Aliases, strings.ToLower(text)) {
				in.Spelling = option.Value
				return option.Value, nil
			}
			values[i] = option.Value
		}
		return nil, fmt.Errorf("%s is not one of the choices. Use %s.", number.Quote(text), show.List(values, "or"))
	}}
}

// Bool is true or false. Its default must be false, since a form cannot send an unticked box.
func Bool() Kind {
	return Kind{Name: "boolean", Control: Checkbox, Parse: func(text string, in *Input) (any, error) {
		switch strings.ToLower(text) {
		case "true", "1", "yes", "on":
			in.Spelling = "true"
		case "false", "0", "no", "off":
			in.Spelling = "false"
		default:
			return nil, fmt.Errorf("%s is not a yes or a no. Use true or false.", number.Quote(text))
		}
		return in.Spelling == "true", nil
	}}
}

// SampleFile is the id that stands for a tool's built-in sample. The tool supplies it, not Env.Open.
const SampleFile = "sample"

// Upload is a file's id; on the command line, a path. Read it with Args.Text and open it with Env.File.
func Upload(accept, sampleLabel string) Kind {
	return Kind{Name: "file", Control: FileDrop, Accept: accept, Sample: sampleLabel, Parse: Text().Parse}
}

// Format is an ieee.Format: one of those given, or any at all if none is.
func Format(only ...ieee.Format) Kind {
	kind := Kind{Name: "format", Control: Select, Open: len(only) == 0}
	listed := only
	if kind.Open {
		listed = ieee.Formats
	}
	names := make([]string, len(listed))
	for i, format := range listed {
		names[i] = format.Name
		kind.Options = append(kind.Options, Option{Value: format.Name, Label: formatLabel(format)})
	}
	kind.Parse = func(text string, in *Input) (any, error) {
		format, err := ieee.ParseFormat(text)
		if err != nil {
			return nil, err
		}
		if !kind.Open && !slices.Contains(only, format) {
			return nil, fmt.Errorf("This tool does not compute in %s. Use %s.", format.Name, show.List(names, "or"))
		}
		in.Spelling = format.Name
		return format, nil
	}
	return kind
}

func formatLabel(format ieee.Format) string {
	if common, ok := map[ieee.Format]string{ieee.F16: "half", ieee.F32: "float", ieee.F64: "double"}[format]; ok {
		return format.Name + " (" + common + ")"
	}
	return format.Name
}

// WorldUnit is the length of one world unit, named or typed (2cm). Its parameter must be called unit; see Args.Metres.
func WorldUnit() Kind {
	kind := Kind{Name: "unit", Control: Select, Open: true}
	for _, name := range []string{"µm", "mm", "cm", "m", "km", "in", "ft"} {
		kind.Options = append(kind.Options, Option{Value: name, Label: name})
	}
	kind.Parse = func(text string, in *Input) (any, error) {
		if unit, ok := number.LengthUnit(text); ok {
			in.Spelling = unit.Names[0]
			return unit.Size, nil
		}
		size, err := in.Reader(number.Lengths(big.NewRat(1, 1))).Number(text)
		if metres := size.Float64(); err != nil || !(metres >= 1e-15 && metres <= 1e18) {
			return nil, fmt.Errorf("%s is not a unit of length. Use µm, mm, cm, m, km, in or ft, or a length such as 2cm.", number.Quote(text))
		}
		return size.Rat(), nil
	}
	return kind
}
