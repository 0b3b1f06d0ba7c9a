package rotation

import (
	"math"

	"ulpscope/internal/show"
)

func degrees(x float64) string { return show.Sig(x, 3) + "°" }

func atMost(bound float64) string { return show.Up(bound, 3) + "°" }

// decimals rounds x to that many places, and −0 to 0.
func decimals(x float64, places int) float64 {
	scale := math.Pow10(places)
	return math.Round(x*scale)/scale + 0
}
