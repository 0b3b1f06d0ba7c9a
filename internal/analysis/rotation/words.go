package rotation

import (
	"fmt"
	"math"

	"ulpscope/internal/quant/rotation"
	"ulpscope/internal/show"
)

func degrees(x float64) string { return show.Num(x) + "°" }

func atMost(bound float64) string { return show.Up(bound, 3) + "°" }

// decimals rounds x to that many places, and −0 to 0.
func decimals(x float64, places int) float64 {
	scale := math.Pow10(places)
	return math.Round(x*scale)/scale + 0
}

// title names a codec with its size.
func title(c *rotation.Codec) string {
	switch {
	case c.Kind.Takes("bits"):
		return fmt.Sprintf("%s, %d bits each", c.Kind.Title, c.Params.Bits)
	case c.Kind.Takes("format"):
		return c.Kind.Title + ", " + c.Params.Format
	}
	return c.Kind.Title
}
