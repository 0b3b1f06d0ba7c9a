//go:build long

package e2e

import (
	"strings"
	"testing"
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
	b.clickText("Apply the cure")
	b.until(`/^(Probably f|F)ine: /.test(document.querySelector("h1").textContent.trim())`)
}
