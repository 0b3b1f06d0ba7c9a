package elementary

import "math"

// SinPi returns sin(πt) for |t| ≤ ½, by its Taylor series up to x¹³. It is exact at both ends and at 0.
// In float64 the terms left out come to 3e-14 at |t| = ¼, and 7e-10 near ½.
func SinPi[T Float](t T) T {
	if t == 0.5 || t == -0.5 {
		return 2 * t
	}
	x := T(t * math.Pi)
	series := T(1)
	for _, divisor := range [...]T{156, 110, 72, 42, 20, 6} {
		series = 1 - T(T(x*x)/divisor*series)
	}
	return T(x * series)
}

// SinCosPi returns the sine and cosine of πt, for |t| ≤ ½.
func SinCosPi[T Float](t T) (sin, cos T) { return SinPi(t), SinPi(0.5 - max(t, -t)) }

// SinCosDegrees returns the sine and cosine of any finite angle, within 3e-14. It is exact at right angles.
func SinCosDegrees(degrees float64) (sin, cos float64) {
	degrees = math.Mod(degrees, 360)
	quarters := math.Round(degrees / 90)
	sin = SinPi((degrees - float64(90*quarters)) / 180)
	cos = math.Sqrt(1 - float64(sin*sin))
	for range int(quarters) & 3 {
		sin, cos = cos, 0-sin // not -sin, which would give −0
	}
	return sin, cos
}

// TanDegrees returns the tangent of 0 to 90 degrees to within a few ULPs, by Lambert's continued fraction.
func TanDegrees(degrees float64) float64 {
	if degrees > 45 {
		return 1 / TanDegrees(90-degrees)
	}
	x := float64(degrees * (math.Pi / 180))
	tail := 25.0
	for k := 23.0; k > 0; k -= 2 {
		tail = k - float64(x*x)/tail
	}
	return x / tail
}

// Atan2Degrees returns the angle of a finite (x, y) from the first axis, from −180 to 180, to within a few ULPs.
// It is 0 at the origin.
func Atan2Degrees(y, x float64) float64 {
	switch {
	case y < 0:
		return -Atan2Degrees(-y, x)
	case x < 0:
		return 180 - Atan2Degrees(y, -x)
	case x == 0 && y == 0:
		return 0
	}
	_, exponent := math.Frexp(max(x, y))
	x, y = math.Ldexp(x, -exponent), math.Ldexp(y, -exponent)
	// Adding the length to x halves the angle, until Taylor's series needs few terms.
	const halvings = 4
	for range halvings {
		x += Hypot(x, y)
	}
	tangent := y / x
	square := float64(tangent * tangent)
	sum := 0.0
	for n := 17.0; n > 0; n -= 2 {
		sum = 1/n - float64(square*sum)
	}
	return float64(float64(tangent*sum) * (1 << halvings * 180 / math.Pi))
}

// Atan2 is Atan2Degrees in radians.
func Atan2(y, x float64) float64 { return float64(Atan2Degrees(y, x) * (math.Pi / 180)) }

// Asin returns the arcsine of x in radians, and NaN outside [−1, 1].
func Asin(x float64) float64 { return Atan2(x, math.Sqrt((1-x)*(1+x))) }

// Atan2Degrees32 is Atan2Degrees in basic float32 operations, which generated code can repeat. It sums the Taylor
// series of the arctangent up to t¹⁵, and is exact at multiples of 45°.
func Atan2Degrees32(y, x float32) float32 {
	across, up := max(x, -x), max(y, -y)
	if across == 0 && up == 0 {
		return 0
	}
	tangent := min(across, up) / max(across, up)
	angle := float32(0)
	if tangent > 0.41421356 { // beyond 22.5°, measure from the diagonal
		tangent = (tangent - 1) / (tangent + 1)
		angle = 45
	}
	square := float32(tangent * tangent)
	series := float32(0)
	for _, divisor := range [...]float32{15, 13, 11, 9, 7, 5, 3, 1} {
		series = 1/divisor - float32(square*series)
	}
	angle += float32(float32(tangent*series) * 57.29578)
	if up > across {
		angle = 90 - angle
	}
	if x < 0 {
		angle = 180 - angle
	}
	if y < 0 {
		return -angle
	}
	return angle
}
