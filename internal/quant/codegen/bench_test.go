package codegen

import (
	"testing"

	"ulpscope/internal/printer"
	"ulpscope/internal/program"
)

// BenchmarkSource builds and prints the usual program and the longest, which is what an open tab costs.
func BenchmarkSource(b *testing.B) {
	for name, c := range map[string]subject{"range": scalarSubject(b, scalarCases[0]), "euler": rotationSubject(b, "euler")} {
		for _, language := range printer.Languages {
			b.Run(name+"/"+language.Key, func(b *testing.B) {
				for b.Loop() {
					language.Source(c.formula.Program(program.Options{Name: "value"}))
				}
			})
		}
		b.Run(name+"/self-test", func(b *testing.B) {
			for b.Loop() {
				c.formula.Program(program.Options{Name: "value", SelfTest: true})
			}
		})
	}
}
