package codegen

import (
	"ulpscope/internal/printer"
	"ulpscope/internal/program"
	"ulpscope/internal/quant"
	"ulpscope/internal/quant/packet"
	"ulpscope/internal/quant/rotation"
)

// These entry points stay until their callers use packages program and printer.
type (
	Language = printer.Language
	Program  struct{ *program.Program }
	Options  struct {
		Name    string
		Header  []string
		Vectors bool
	}
)

var Languages = printer.Languages

func (p *Program) Source(in Language) string { return in.Source(p.Program) }

func (o Options) current() program.Options {
	return program.Options{Name: o.Name, Header: o.Header, SelfTest: o.Vectors}
}

func Scalar(c *quant.Codec, o Options) *Program {
	return &Program{c.Formula().Program(o.current())}
}

func Rotation(c *rotation.Codec, o Options) *Program {
	return &Program{c.Formula().Program(o.current())}
}

func Message(schema *packet.Schema, note func(*packet.Field) string, o Options) *Program {
	return &Program{MessageProgram(schema, note, o.current())}
}
