//go:build long

package e2e

import "testing"

func TestAComplaintLeadsToItsSymptomAndItsCure(t *testing.T) {
	b := visit(t, "/")
	b.clickText("My aim jumps")
	b.sees("h1", "the crosshair jumps 7.5 pixels")
	b.settle()
	b.sees("[data-result]", "This is a fit")

	b.fill("[name=at]", "3000")
	b.sees("h1", "Probably fine at 30 m")
	b.settle()
	b.drag("#section-against_distance svg", 0.3, 0.9)
	b.sees("h1", "the crosshair jumps")
	b.settle()

	b.clickText("Compare cures")
	b.sees("h1", "Move the level to the origin")
	b.settle()
	b.clickText("Doubles")
	b.sees("h1", "nothing to cure")
	b.until(query("[name=format]") + `.value === "f64"`)
}

func TestAnEngineSetsTheUnitAndFormat(t *testing.T) {
	b := visit(t, "/distance?at=1000&view=mesh")
	b.choose("[name=engine]", "unreal5")
	b.sees("#section-engine", "Limits of Unreal Engine 5")
	b.until(query("[name=unit]") + `.value === "cm" && ` + query("[name=format]") + `.value === "f64"`)
	b.choose("[name=engine]", "unreal4")
	b.sees("#section-engine", "Limits of Unreal Engine 4")
	b.until(query("[name=format]") + `.value === "f32" && location.search.includes("view=mesh")`)
}

func TestAViewsOwnFieldsChangeItsModel(t *testing.T) {
	b := visit(t, "/distance?at=100km&view=collision")
	b.fill("#section-model input", "1m")
	b.sees("h1", "resting bodies sink into a 1 m wall")
	b.until(query("[name=thickness]") + `.value === "1m"`)
	b.settle()
	b.clickText("Use a wall and margin that hold")
	b.sees("h1", "no faulty collision")
}

func TestClockAndDepthFixesApplyWithAClick(t *testing.T) {
	b := visit(t, "/time")
	b.fill("[name=elapsed]", "7d")
	b.sees("h1", "stopped for good after 4.82 days")
	b.settle()
	b.clickText("Use doubles")
	b.sees("h1", "Probably fine")

	b.open("/depth")
	b.sees("h1", "will probably flicker")
	b.clickText("Move it to")
	b.sees("h1", "should not flicker")
}

func TestALongitudeTypedAsAPositionLeadsToGeo(t *testing.T) {
	b := visit(t, "/distance?at=-122.4194")
	b.clickText("Read it as degrees")
	b.sees("h1", "Floats are not enough here")
	b.fill("[name=at]", `37°46'29.6"N 122°25'09.8"W`)
	b.sees("h1", "up to 39.8 cm")
	b.fill("[name=tolerance]", "1m")
	b.sees("h1", "Floats are enough here")
}
