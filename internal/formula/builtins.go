package formula

import (
	"math/big"

	"ulpscope/internal/elementary/rounded"
)

// scalars builds operations in one precision.
type scalars struct {
	*graph
	precision rounded.Precision
}

func (s scalars) do(op Op, args ...int) int { return s.op(op, s.precision, args...) }

func (s scalars) clamp(x, low, high int) int { return s.do(Min, s.do(Max, x, low), high) }
func (s scalars) saturate(x int) int         { return s.clamp(x, s.whole(0), s.whole(1)) }

func (s scalars) dot(a, b []int) int {
	sum := s.do(Mul, a[0], b[0])
	for i := 1; i < len(a); i++ {
		sum = s.do(Add, sum, s.do(Mul, a[i], b[i]))
	}
	return sum
}

func (s scalars) length(v []int) int { return s.do(Sqrt, s.dot(v, v)) }

func (s scalars) tau() int       { return s.do(Mul, s.whole(2), s.pi()) }
func (s scalars) perDegree() int { return s.do(Div, s.pi(), s.whole(180)) }
func (s scalars) perRadian() int { return s.do(Div, s.whole(180), s.pi()) }

// normalizedAbove gives zero for a vector that is no longer than the least length, as engines do.
func normalizedAbove(least *big.Rat) func(scalars, [][]int) []int {
	return func(s scalars, v [][]int) []int {
		length := s.length(v[0])
		longEnough := s.do(Less, s.add(Node{Op: Const, Exact: least}), length)
		return across(len(v[0]), func(i int) int {
			return s.do(Select, longEnough, s.do(Div, v[0][i], length), s.whole(0))
		})
	}
}

// refract takes the incident vector, the normal and the ratio of indices. It gives zero for a total reflection.
func (s scalars) refract(v [][]int) []int {
	incident, normal := v[0], v[1]
	eta, cosine := v[2][0], s.dot(normal, incident)
	sineSquared := s.do(Sub, s.whole(1), s.do(Mul, cosine, cosine))
	k := s.do(Sub, s.whole(1), s.do(Mul, s.do(Mul, eta, eta), sineSquared))
	along := s.do(Add, s.do(Mul, eta, cosine), s.do(Sqrt, k))
	return across(len(normal), func(i int) int {
		bent := s.do(Sub, s.do(Mul, eta, incident[i]), s.do(Mul, along, normal[i]))
		return s.do(Select, s.do(Less, k, s.whole(0)), s.whole(0), bent)
	})
}

// across returns a vector made by a formula of each component's place.
func across(size int, formula func(i int) int) []int {
	parts := make([]int, size)
	for i := range parts {
		parts[i] = formula(i)
	}
	return parts
}

// builtin is a function of each component alone, or else of whole vectors.
type builtin struct {
	arity  int
	scalar func(s scalars, x []int) int
	vector func(s scalars, v [][]int) []int
}

func plain(op Op) func(scalars, []int) int {
	return func(s scalars, x []int) int { return s.do(op, x...) }
}

func elementary(f rounded.Func) func(scalars, []int) int {
	return func(s scalars, x []int) int {
		return s.add(Node{Op: Call, Func: f, Precision: s.precision, Args: s.settleAll(x, s.precision)})
	}
}

var builtins = map[string]builtin{
	"abs":         {arity: 1, scalar: plain(Abs)},
	"sqrt":        {arity: 1, scalar: plain(Sqrt)},
	"floor":       {arity: 1, scalar: plain(Floor)},
	"ceil":        {arity: 1, scalar: plain(Ceil)},
	"trunc":       {arity: 1, scalar: plain(Trunc)},
	"round":       {arity: 1, scalar: plain(Round)},
	"fmod":        {arity: 2, scalar: plain(Fmod)},
	"min":         {arity: 2, scalar: plain(Min)},
	"max":         {arity: 2, scalar: plain(Max)},
	"fma":         {arity: 3, scalar: plain(FMA)},
	"inversesqrt": {arity: 1, scalar: elementary(rounded.Rsqrt)},
	"exp":         {arity: 1, scalar: elementary(rounded.Exp)},
	"exp2":        {arity: 1, scalar: elementary(rounded.Exp2)},
	"log":         {arity: 1, scalar: elementary(rounded.Log)},
	"log2":        {arity: 1, scalar: elementary(rounded.Log2)},
	"sin":         {arity: 1, scalar: elementary(rounded.Sin)},
	"cos":         {arity: 1, scalar: elementary(rounded.Cos)},
	"tan":         {arity: 1, scalar: elementary(rounded.Tan)},
	"asin":        {arity: 1, scalar: elementary(rounded.Asin)},
	"acos":        {arity: 1, scalar: elementary(rounded.Acos)},
	"atan":        {arity: 1, scalar: elementary(rounded.Atan)},
	"atan2":       {arity: 2, scalar: elementary(rounded.Atan2)},
	"pow":         {arity: 2, scalar: elementary(rounded.Pow)},

	"mix": {arity: 3, scalar: func(s scalars, x []int) int {
		return s.do(Add, s.do(Mul, x[0], s.do(Sub, s.whole(1), x[2])), s.do(Mul, x[1], x[2]))
	}},
	"lerp": {arity: 3, scalar: func(s scalars, x []int) int {
		return s.do(Add, x[0], s.do(Mul, x[2], s.do(Sub, x[1], x[0])))
	}},
	"fract": {arity: 1, scalar: func(s scalars, x []int) int { return s.do(Sub, x[0], s.do(Floor, x[0])) }},
	"mod": {arity: 2, scalar: func(s scalars, x []int) int {
		return s.do(Sub, x[0], s.do(Mul, x[1], s.do(Floor, s.do(Div, x[0], x[1]))))
	}},
	"sign": {arity: 1, scalar: func(s scalars, x []int) int {
		return s.do(Sub, s.do(Less, s.whole(0), x[0]), s.do(Less, x[0], s.whole(0)))
	}},
	"clamp":    {arity: 3, scalar: func(s scalars, x []int) int { return s.clamp(x[0], x[1], x[2]) }},
	"saturate": {arity: 1, scalar: func(s scalars, x []int) int { return s.saturate(x[0]) }},
	"step": {arity: 2, scalar: func(s scalars, x []int) int {
		return s.do(Select, s.do(Less, x[1], x[0]), s.whole(0), s.whole(1))
	}},
	"smoothstep": {arity: 3, scalar: func(s scalars, x []int) int {
		t := s.saturate(s.do(Div, s.do(Sub, x[2], x[0]), s.do(Sub, x[1], x[0])))
		return s.do(Mul, s.do(Mul, t, t), s.do(Sub, s.whole(3), s.do(Mul, s.whole(2), t)))
	}},
	"radians": {arity: 1, scalar: func(s scalars, x []int) int { return s.do(Mul, x[0], s.perDegree()) }},
	"degrees": {arity: 1, scalar: func(s scalars, x []int) int { return s.do(Mul, x[0], s.perRadian()) }},
	"rcp":     {arity: 1, scalar: func(s scalars, x []int) int { return s.do(Div, s.whole(1), x[0]) }},
	"mad":     {arity: 3, scalar: func(s scalars, x []int) int { return s.do(Add, s.do(Mul, x[0], x[1]), x[2]) }},

	"length_squared":     {arity: 1, vector: func(s scalars, v [][]int) []int { return []int{s.dot(v[0], v[0])} }},
	"normalized":         {arity: 1, vector: normalizedAbove(new(big.Rat))},
	"normalized_or_zero": {arity: 1, vector: normalizedAbove(big.NewRat(1, 100_000))},
	"refract":            {arity: 3, vector: scalars.refract},

	"dot":    {arity: 2, vector: func(s scalars, v [][]int) []int { return []int{s.dot(v[0], v[1])} }},
	"length": {arity: 1, vector: func(s scalars, v [][]int) []int { return []int{s.length(v[0])} }},
	"distance": {arity: 2, vector: func(s scalars, v [][]int) []int {
		return []int{s.length(across(len(v[0]), func(i int) int { return s.do(Sub, v[0][i], v[1][i]) }))}
	}},
	"normalize": {arity: 1, vector: func(s scalars, v [][]int) []int {
		length := s.length(v[0])
		return across(len(v[0]), func(i int) int { return s.do(Div, v[0][i], length) })
	}},
	"cross": {arity: 2, vector: func(s scalars, v [][]int) []int {
		return across(3, func(i int) int {
			next, last := (i+1)%3, (i+2)%3
			return s.do(Sub, s.do(Mul, v[0][next], v[1][last]), s.do(Mul, v[0][last], v[1][next]))
		})
	}},
	"reflect": {arity: 2, vector: func(s scalars, v [][]int) []int {
		twice := s.do(Mul, s.whole(2), s.dot(v[1], v[0]))
		return across(len(v[0]), func(i int) int { return s.do(Sub, v[0][i], s.do(Mul, twice, v[1][i])) })
	}},
}
