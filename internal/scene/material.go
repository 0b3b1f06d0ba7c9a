package scene

import "math"

// Material is the share of a material that OBJ and glTF have in common.
type Material struct {
	Name                string
	Colour              [4]float64
	Emissive            [3]float64
	Roughness, Metallic float64

	ColourMap, OpacityMap, NormalMap, EmissiveMap Texture
}

// PlainMaterial returns a matt white material.
func PlainMaterial(name string) Material {
	return Material{Name: name, Colour: [4]float64{1, 1, 1, 1}, Roughness: 1}
}

// Texture is an image, and how it lies on a surface.
type Texture struct {
	Ref      string  // as the model names it; empty if there is no texture
	File     string  // its path in the upload; empty if it did not come, or is neither PNG nor JPEG
	Strength float64 // of a normal map
	Tiling
}

// Tiling takes a surface's UVs to an image's: times Scale, plus Offset.
type Tiling struct {
	Scale, Offset [2]float64
	Clamped       bool
}

// Untiled leaves UVs as they are.
var Untiled = Tiling{Scale: [2]float64{1, 1}}

// The constants of sRGB's curve, from IEC 61966-2-1.
const (
	srgbKnee  = 0.04045
	srgbSlope = 12.92
	srgbLift  = 0.055
	srgbPower = 2.4
)

// FromSRGB makes a channel linear.
func FromSRGB(channel float32) float32 {
	if channel <= srgbKnee {
		return channel / srgbSlope
	}
	return float32(math.Pow((float64(channel)+srgbLift)/(1+srgbLift), srgbPower))
}

// ToSRGB undoes FromSRGB.
func ToSRGB(channel float32) float32 {
	if channel <= srgbKnee/srgbSlope {
		return channel * srgbSlope
	}
	return float32(float64((1+srgbLift)*math.Pow(float64(channel), 1/srgbPower)) - srgbLift)
}
