// Package seeded fixes the seed of the property tests that import it, so that a run can be repeated.
// -rapid.seed=0 draws new cases.
package seeded

import (
	"flag"

	_ "pgregory.net/rapid" // which declares the flag
)

func init() { _ = flag.Set("rapid.seed", "754") }
