//go:build long

package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestFromAPastedShaderFunctionToACopiedCure(t *testing.T) {
	b := visit(t, "/formula")
	b.fill("[name=code]", "float falloff(vec3 normal, vec3 lightDir) {\n  return acos(dot(normal, lightDir));\n}")
	b.sees("h1", "Gives NaN when normal and lightDir are nearly")
	b.sees("#section-cure_replacement", "changes the function")
	b.settle()
	code := b.copied("#section-cure_replacement [data-copy-code]")
	want := "float falloff(vec3 normal, vec3 lightDir) {\n  return atan(length(cross(normal, lightDir)), dot(normal, lightDir));\n}"
	if strings.TrimSpace(code) != want {
		t.Errorf("the copied cure is:\n%s", code)
	}
	b.clickText("Apply it")
	b.until(`/^(Probably f|F)ine: /.test(document.querySelector("h1").textContent.trim())`)
}

func TestTheMapZoomsBySweepAndStillOpensAPointByClick(t *testing.T) {
	b := visit(t, "/formula?code=x*y&inputs=x=1..2;y=1..3&format=f16&input_format=f16")
	const figure = "#section-map figure"
	b.sees(figure, "x from 1 to 2")
	b.settle()
	// The links cover the map in five rows of five, from the bottom left.
	fromX, fromY := b.pointAt(query(figure+" a:nth-of-type(7)"), 0.5, 0.5)
	size := eval[[2]float64](b, "((r) => [r.width, r.height])("+query(figure+" a")+".getBoundingClientRect())")
	toX, toY := fromX+2*size[0], fromY-2*size[1]
	b.do(
		chromedp.MouseEvent(chromedp.MousePressed, fromX, fromY, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(chromedp.MouseMoved, (fromX+toX)/2, (fromY+toY)/2, chromedp.ButtonLeft),
		chromedp.MouseEvent(chromedp.MouseMoved, toX, toY, chromedp.ButtonLeft),
		chromedp.MouseEvent(chromedp.MouseReleased, toX, toY, chromedp.ButtonLeft, chromedp.ClickCount(1)),
	)
	b.until(`/map_left=1\.(3|29)/.test(location.search) && /map_top=2\.(4|39)/.test(location.search)`)
	b.sees("#section-map", "Reset")
	b.settle()
	if strings.Contains(b.address(), "&at=") {
		t.Errorf("the sweep also clicked: %s", b.address())
	}
	b.click(figure + " a")
	b.sees("#section-source", "Back to the worst point")
}
