//go:build long

package codegen

import (
	"strings"
	"testing"
)

// testdata/released holds what release 1.0.0 generated, and is never regenerated. One caller is compiled against
// that and against today's code. So it is a caller of 1.0.0's functions, and it gets the same codes and bytes from both.
func TestCallersOfTheReleasedCodeStillWork(t *testing.T) {
	s := &suite{}
	s.addCodecs([]subject{
		scalarSubject(t, "range min=-30 max=30 resolution=0.48"),
		rotationSubject(t, "quat-heist bits=16"),
		rotationSubject(t, "oct bits=8"),
	}, 200)
	s.addMessages(t, []string{"id varint max=16383\nposition range min=-256 max=256 bits=18 count=3\n" +
		"rotation quat-smallest-three bits=9 count=2\naim dir-snorm bits=5\nat_rest bool\nclock raw bits=64"}, 20)
	var released []*toolchain
	for _, name := range []string{"c", "csharp", "go", "rust", "typescript"} {
		released = append(released, toolchainNamed(name))
	}
	t.Run("today", func(t *testing.T) { s.runEverywhere(t, released) })
	t.Run("1.0.0", func(t *testing.T) {
		s.source = func(u unit, tc *toolchain) string {
			_, rest, _ := strings.Cut(testdata(t, "released", tc.name+".txt"), "-- "+u.name+" --\n")
			source, _, _ := strings.Cut(rest, "-- unit")
			return source
		}
		s.runEverywhere(t, released)
	})
}
