package formula

import "ulpscope/internal/tool"

// example builds a query. Guessing is on, so that pasting other code over it gets an answer at once.
func example(label, code, inputs string, pairs ...string) tool.Example {
	link := tool.Link("formula", append([]string{"code", code, "inputs", inputs, "guess", "true"}, pairs...)...)
	_, query := tool.SplitLink(link)
	return tool.Example{Label: label, Query: query}
}

func symptom(label string, of tool.Example, words ...string) tool.Example {
	return tool.Example{Label: label, Query: of.Query, Words: words}
}

var (
	shaderTime = example("A wave that stutters after a minute",
		"uniform mediump float time;\nfloat wave(float x) {\n  return sin(x + time);\n}",
		"time = 0..1h\nx = 0..1", "tolerance", "0.01")
	angleBetween = example("An angle that is NaN",
		"float angle(vec3 a, vec3 b) {\n  return acos(dot(a, b));\n}", "a = unit3\nb = unit3")
	scrollingUV = example("A scrolling texture goes blocky",
		"uniform float time;\nvec2 scroll(vec2 uv) {\n  mediump vec2 p = uv + time * 0.1;\n  return sin(p * PI * 2.0);\n}",
		"time = 0..10min\nuv = 0..1", "tolerance", "0.01")
	halfLength = example("A length that overflows in half",
		"half range(half3 v) {\n  return length(v);\n}", "v = -300..300")
	farSphere = example("A ray misses a far sphere",
		"float hit(vec3 p, vec3 d, float r) {\n  float b = dot(p, d);\n  float c = dot(p, p) - r*r;\n"+
			"  return b*b - c > 0.0 ? 1.0 : 0.0;\n}",
		"p = (-5000, 0.25, 0)..(-1, 0.25, 0)\nd = (1, 0, 0)\nr = 0.5", "tolerance", "0.5")
)

var examples = []tool.Example{
	shaderTime,
	angleBetween,
	scrollingUV,
	halfLength,
	farSphere,
	example("Two roots that cancel", "sqrt(x + 1.0) - sqrt(x)", "x = 1..1e7", "measure", "relative", "tolerance", "0.001"),
	example("The quadratic formula", "(-b + sqrt(b*b - 4.0*a*c))/(2.0*a)", "b = 3..10000\na = 0.5..2\nc = 0.5..1",
		"measure", "relative", "tolerance", "1e-5"),
	example("A highlight that sparkles on phones",
		"half ggx(half NoH, half rough) {\n  half a = NoH*rough;\n  half k = rough/(1.0 - NoH*NoH + a*a);\n"+
			"  return k*k/PI;\n}",
		"NoH = 0.99..1\nrough = 0.05", "measure", "relative", "tolerance", "5%"),
}

var symptoms = []tool.Example{
	symptom("My shader gives NaN or black pixels", angleBetween, "nan", "acos", "black pixels", "angle between"),
	symptom("A shader goes blocky after minutes", scrollingUV, "blocky", "mediump", "pixelated", "banding", "shader time"),
	symptom("A ray misses a far sphere", farSphere, "ray", "raycast", "sphere", "discriminant"),
}
