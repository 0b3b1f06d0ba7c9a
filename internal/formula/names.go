package formula

import (
	"maps"
	"slices"
	"strings"

	"ulpscope/internal/formula/syntax"
	"ulpscope/internal/show"
)

var aliases = map[string]string{
	"rsqrt": "inversesqrt", "frac": "fract", "fabs": "abs", "clamp01": "saturate", "ceiling": "ceil", "truncate": "trunc",
	"magnitude": "length", "sqrmagnitude": "length_squared", "lengthsq": "length_squared", "length2": "length_squared",
	"fmin": "min", "fmax": "max", "inverse_sqrt": "inversesqrt", "invsqrt": "inversesqrt", "lerpunclamped": "lerp",
	"deg_to_rad": "radians", "deg2rad": "radians", "rad_to_deg": "degrees", "rad2deg": "degrees",
}

// builtinName drops a function's letter case and final f, and follows aliases.
func builtinName(typed string) string {
	lower := strings.ToLower(typed)
	for _, name := range []string{lower, strings.TrimSuffix(lower, "f")} {
		if alias, ok := aliases[name]; ok {
			return alias
		}
		if _, ok := builtins[name]; ok || standIns[name] != "" {
			return name
		}
	}
	return lower
}

// Builtin returns the usual name of the built-in function that a call names, or "" if it names none or a pasted one.
func (p *Program) Builtin(call *syntax.Expr) string {
	for _, function := range p.File.Functions {
		if function.Name == call.Text && call.Form == syntax.Prefix {
			return ""
		}
	}
	if name := builtinName(call.Text); builtins[name].arity > 0 {
		return name
	}
	return ""
}

// unknownAdvice says what to do about a function that is not known, and names any that start as it does.
func unknownAdvice(name string) string {
	const advice = "Paste its definition above, or write it out."
	similar := slices.DeleteFunc(slices.Sorted(maps.Keys(builtins)), func(known string) bool {
		return !strings.HasPrefix(known, name[:min(len(name), 3)]) || strings.HasPrefix(known, "normalized")
	})
	if len(similar) == 0 {
		return advice
	}
	return "Did you mean " + show.List(similar, "or") + "? If not, " + strings.ToLower(advice)
}

// constants are the names that languages define.
var constants = map[string]func(scalars) int{
	"PI": scalars.pi, "M_PI": scalars.pi, "UNITY_PI": scalars.pi, "pi": scalars.pi, "π": scalars.pi,
	"TAU": scalars.tau, "TWO_PI": scalars.tau, "Deg2Rad": scalars.perDegree, "Rad2Deg": scalars.perRadian,
}

// standIns say what to write for functions whose rounding differs from one library to the next.
var standIns = map[string]string{
	"tanh": "(exp(2*x) - 1)/(exp(2*x) + 1)", "sinh": "(exp(x) - exp(-x))/2", "cosh": "(exp(x) + exp(-x))/2",
	"log10": "log(x)/log(10)", "log1p": "log(1 + x)", "expm1": "exp(x) - 1", "hypot": "length(vec2(x, y))",
	"cbrt": "pow(x, 1.0/3.0)", "copysign": "y < 0 ? -abs(x) : abs(x)", "fposmod": "mod(x, y)",
	"repeat": "mod(t, length)", "inverselerp": "saturate((x - a)/(b - a))", "select": "condition ? a : b",
	"mul": "a dot product for each row", "dfdx": "an input with a range", "dfdy": "an input with a range",
	"ddx": "an input with a range", "ddy": "an input with a range", "fwidth": "an input with a range",
}
