//go:build long

package expr

import "testing"

func TestManyRandomExpressionsMatchTheRealLanguages(t *testing.T) {
	for _, l := range Languages {
		t.Run(l.Name, func(t *testing.T) { compareWithRealLanguage(t, l, 12_000) })
	}
}
