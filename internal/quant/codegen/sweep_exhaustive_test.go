//go:build exhaustive

package codegen

import (
	"testing"

	"ulpscope/internal/testkit"
)

func TestEveryLanguageOnManyMoreInputs(t *testing.T) {
	s := &suite{}
	s.addCodecs(subjects(t, 1), 5000)
	s.addMessages(t, messageCases, 500)
	s.runEverywhere(t, toolchains)
	t.Run("go on arm64, which fuses", func(t *testing.T) {
		w := s.writeOut(t, toolchainNamed("go"))
		compileGo(w, "arm64")
		w.check(testkit.Program(t, "qemu-aarch64"), "./run/main")
	})
}
