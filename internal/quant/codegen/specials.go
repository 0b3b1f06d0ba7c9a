package codegen

import "math"

var (
	infinity = float32(math.Inf(1))
	nan      = float32(math.NaN())
)
