//go:build long

package analysis

import (
	"slices"
	"testing"

	"ulpscope/internal/tool"
)

// Each tool's own tests hold this on random inputs. This holds it for every tool alike, on the pages that people see first.
func TestEveryExamplesFixCuresAndBreaksNothing(t *testing.T) {
	for _, each := range Tools {
		t.Run(each.Name, func(t *testing.T) {
			t.Parallel()
			for _, example := range slices.Concat(each.Examples, each.Symptoms) {
				before := compute(t, each.Link(example.Query))
				for _, warning := range before.Warnings {
					if target, _ := tool.SplitLink(warning.Fix.URL); target != each.Name {
						continue
					}
					for _, left := range compute(t, warning.Fix.URL).Warnings {
						_, wasThere := before.Warning(left.Code)
						isBreakage := !wasThere && left.Code != "spare-bits" // once it is enough, a smaller format may be too
						if left.Code == warning.Code || isBreakage {
							t.Errorf("%s: the fix of %s, %q, leads to %s", example.Label, warning.Code, warning.Fix.Label, left.Code)
						}
					}
				}
			}
		})
	}
}
