//go:build long

package codegen

import (
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"ulpscope/internal/testkit"
)

func TestEveryLanguageGivesTheNativeAnswers(t *testing.T) {
	s := &suite{}
	s.addCodecs(subjects(t, 1), 300)
	s.addMessages(t, messageCases, 30)
	s.runEverywhere(t, toolchains)
	w := s.writeOut(t, toolchainNamed("c"))
	for _, command := range []string{
		"g++ -x c++ -std=c++11",
		"gcc -O3 -march=native -ffp-contract=fast",
	} {
		w.sub(command, func(w workspace) { w.compare(buildCWith(w, command)) })
	}
}

func TestEveryShaderKeepsItsPromise(t *testing.T) {
	for _, sc := range shaderchains {
		t.Run(sc.key, func(t *testing.T) { checkShaders(t, sc, subjects(t, 1), 300) })
	}
}

// Linking with -ffast-math also makes the processor flush subnormals, which is beyond a pragma, so only compile with it.
func TestCHoldsItsBitsUnderFastMath(t *testing.T) {
	s := &suite{}
	s.addCodecs(slices.DeleteFunc(subjects(t, 2), func(c subject) bool { return c.formula.Compile().NeedsSubnormals() }), 300)
	w := s.writeOut(t, toolchainNamed("c"))
	for _, command := range []string{
		"gcc -O2 -march=native -ffast-math",
		"g++ -x c++ -O2 -ffast-math",
		"clang -O2 -march=native -ffast-math -fhonor-infinities",
	} {
		w.sub(command, func(w workspace) {
			words := strings.Fields(command)
			compiler := testkit.Program(w, words[0])
			w.run(nil, compiler, slices.Concat(words[1:], cWarnings, []string{"-c", "main.c"})...)
			w.run(nil, compiler, "-o", "main", "main.o", "-lm")
			w.check("./main")
		})
	}
	w.sub("clang -ffast-math", func(w workspace) {
		clang := testkit.Program(w, "clang")
		if refusal(w, clang, "-ffast-math", "unit0.c") == "" { // version 17 and later refuse
			w.run(nil, clang, "-O2", "-march=native", "-ffast-math", "-c", "main.c")
			w.run(nil, clang, "-o", "main", "main.o", "-lm")
			w.check("./main")
		}
	})
}

// refusal returns a compiler's complaints, if it fails.
func refusal(w workspace, compiler string, args ...string) string {
	cmd := exec.CommandContext(w.Context(), compiler, append([]string{"-fsyntax-only"}, args...)...)
	cmd.Dir = w.dir
	if output, err := cmd.CombinedOutput(); err != nil {
		return string(output)
	}
	return ""
}

func TestCRefusesWhatNoPragmaMendsAndNamesTheSetting(t *testing.T) {
	s := &suite{}
	s.addCodecs([]subject{scalarSubject(t, "unorm bits=8"), scalarSubject(t, "float format=bf16")}, 1)
	w := s.writeOut(t, toolchainNamed("c"))
	for command, want := range map[string]string{
		"gcc -ffast-math unit1.c":                                   "-ffast-math flushes subnormals",
		"gcc -U__FLT_EVAL_METHOD__ -D__FLT_EVAL_METHOD__=2 unit0.c": "-mfpmath=387",
		"clang -ffast-math -D__APPLE__ -U__nonnull unit0.c":         "-fno-fast-math",
	} {
		words := strings.Fields(command)
		if got := refusal(w, testkit.Program(t, words[0]), words[1:]...); !strings.Contains(got, want) {
			t.Errorf("%s: got %q", command, got)
		}
	}
}

// With its guards taken out, the code goes wrong on a real compiler. Wherever it does, the self-test must say so.
func TestSelfTestsFailWhereverTheBitsDiffer(t *testing.T) {
	s := &suite{}
	all := subjects(t, 1)
	for i, c := range all { // a self-test's rows start from inputs, so they hold only the codes that an encoder writes
		all[i].anyCode = func(random *rand.Rand) uint64 { return c.encode(c.decode(c.anyCode(random))) }
	}
	s.addCodecs(all, 300)
	check := func(w workspace, output string) {
		failed, wrong := map[int]bool{}, 0
		for _, m := range w.mistakes(output) {
			failed[m.job] = true
			if isSelfTest := m.job%2 == 0; !isSelfTest {
				if wrong++; !failed[m.job-1] {
					w.Errorf("%s passes its self-test, yet %s gives %s", w.jobs[m.job].about, w.questions[m.question], m.got)
				}
			}
		}
		if w.Logf("%d of %d codecs went wrong", wrong, len(w.units)); wrong < 5 {
			w.Skip("this processor shows too few differences")
		}
	}
	t.Run("fused", func(t *testing.T) {
		s.source = func(u unit, tc *toolchain) string {
			return strings.ReplaceAll(tc.language().Source(u.program), "  volatile ", "  ")
		}
		w := s.writeOut(t, toolchainNamed("c"))
		check(w, buildCWith(w, "gcc -O2 -march=native -ffp-contract=fast"))
	})
	t.Run("doubles", func(t *testing.T) {
		s.source = func(u unit, tc *toolchain) string {
			source := tc.language().Source(u.program)
			if strings.Contains(source, "(double") { // there, some casts are conversions
				return source
			}
			return strings.ReplaceAll(source, "(float)(", "(")
		}
		w := s.writeOut(t, toolchainNamed("csharp"))
		compileForMono(w)
		check(w, w.run(nil, testkit.Program(w, "mono"), "-O=-float32", "main.exe"))
	})
}
