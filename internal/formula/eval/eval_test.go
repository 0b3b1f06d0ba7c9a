package eval_test

import (
	"math"
	"math/big"
	"testing"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/formula/formulatest"
	"ulpscope/internal/formula/search"
	"ulpscope/internal/ieee"
)

func same(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) || a != a && b != b }

// onPaper does one rounded operation in exact fractions, sharing no code with the evaluator.
func onPaper(n *formula.Node, operands []float64) (float64, bool) {
	f, mode := n.Precision.Format(), ieee.NearestEven
	x := make([]ieee.Value, 3)
	for i, operand := range operands {
		x[i], _ = ieee.F64.Round(ieee.FromFloat64(operand), mode)
	}
	var result ieee.Value
	switch n.Op {
	case formula.Add:
		result, _ = f.Add(x[0], x[1], mode)
	case formula.Sub:
		result, _ = f.Sub(x[0], x[1], mode)
	case formula.Mul:
		result, _ = f.Mul(x[0], x[1], mode)
	case formula.Div:
		result, _ = f.Div(x[0], x[1], mode)
	case formula.Sqrt:
		result, _ = f.Sqrt(x[0], mode)
	case formula.FMA:
		result, _ = f.FMA(x[0], x[1], x[2], mode)
	case formula.Convert:
		result, _ = f.Convert(x[0], mode)
	case formula.Fmod:
		return math.Mod(operands[0], operands[1]), true
	default:
		return 0, false
	}
	return result.Float64(), true
}

func TestEveryTierAgreesWithTheExactOne(t *testing.T) {
	const points = 10
	for number := range formulatest.Count(300) {
		c := formulatest.Random(t, number)
		b := eval.NewBatch(c.Program, c.Measure)
		for i, point := range search.NewSampler(c.Task).Points(points) {
			b.Set(i, point)
		}
		b.Run(points)
		for i := range points {
			point := b.Point(i)
			checkFloats(t, c, b, i)
			want := eval.At(c.Program, c.Measure, point)
			if want.State&eval.NonFinite != 0 {
				if b.States[i]&eval.NonFinite == 0 || b.HasReal(i) != (want.State&eval.Undefined == 0) {
					t.Fatalf("case %d, %v at %v: the state is %d, not %d", number, c, point, b.States[i], want.State)
				}
				continue
			}
			for tier := 0; tier == 0 || b.Sharpen(i); tier++ {
				near := math.Abs(b.Errors[i]-want.Error) <= b.Slack[i]+want.Error*1e-14 || b.Errors[i] == want.Error
				if !math.IsInf(b.Slack[i], 1) && (b.States[i] != want.State || !near) {
					t.Fatalf("case %d, %v at %v, try %d: %v ± %v in state %d, want %v in state %d",
						number, c, point, tier, b.Errors[i], b.Slack[i], b.States[i], want.Error, want.State)
				}
			}
		}
	}
}

func checkFloats(t *testing.T, c formulatest.Case, b *eval.Batch, i int) {
	for id, want := range eval.FloatsAt(c.Program, b.Point(i)) {
		n := &c.Program.Nodes[id]
		var operands []float64
		for _, arg := range n.Args {
			operands = append(operands, b.Floats[arg][i])
		}
		if slow, ok := onPaper(n, operands); !same(b.Floats[id][i], want) || ok && !same(slow, want) {
			t.Fatalf("%v: node %d on %v is %v in a batch, %v alone and %v on paper", c, id, operands, b.Floats[id][i], want, slow)
		}
	}
}

func TestSharesAddUpToTheError(t *testing.T) {
	for number := range formulatest.Count(240) {
		c := formulatest.Random(t, number)
		for _, point := range search.NewSampler(c.Task).Points(2) {
			outcome := eval.At(c.Program, eval.Absolute, point)
			steps, _ := outcome.Steps()
			var sum, size float64
			for _, step := range steps {
				sum, size = sum+step.Share, size+math.Abs(step.Share)
			}
			if outcome.State == 0 && math.Abs(math.Abs(sum)-outcome.Error) > 1e-9*size+1e-300 {
				t.Errorf("case %d, %v at %v: the shares come to %v, and the error is %v", number, c, point, sum, outcome.Error)
			}
		}
	}
}

// exp(x) underflows to 0, which turns the angle from a right one to none.
func TestAnErrorBelowEveryFloatKeepsItsShare(t *testing.T) {
	task := formulatest.New(t, "atan2(exp(x), 0.0)", "x = -1000", rounded.Double, eval.Absolute)
	steps, culprit := eval.At(task.Program, eval.Absolute, task.Domain.Low).Steps()
	if culprit < 0 || steps[culprit].Share != -math.Pi/2 {
		t.Errorf("step %d is blamed in %+v", culprit, steps)
	}
}

// A float64 reference gets each of these wrong.
func TestRealResultsAreExact(t *testing.T) {
	for _, c := range []struct{ code, at, want string }{
		{"floor(x*1.15)", "x = 100", "115"},
		{"x*0.1 + x*0.2 == x*0.3 ? 5 : 7", "x = 1", "5"},
		{"(1 + x*x) - 1", "x = 0x1p-40", "8.27180612553e-25"},
		{"sqrt(x)*sqrt(x) == x", "x = 2", "1"},
		{"floor(log2(x))", "x = 8", "3"},
		{"floor(pow(x, 1.0/3.0))", "x = 125", "5"},
		{"sin(x*PI)", "x = 3", "0"},
		{"pow(x, 2) - 16785409", "x = 4097", "0"},
		{"acos(dot(normalize(v), normalize(v)))", "v = (1, 2, 3)", "0"},
		{"exp(x)*1e400", "x = -1000", "5.07595889755e-35"},
		{"round(x*0.1) + trunc(-x*0.1) + ceil(x*0.1)", "x = 25", "4"},
		{"tan(x*PI/2)", "x = 1", "none"},
		{"max(0.0, sqrt(x))", "x = -1", "none"},
		{"x > 0 && log(x) > 1", "x = -1", "0"},
	} {
		task := formulatest.New(t, c.code, c.at, rounded.Double, eval.Absolute)
		got := "none"
		if outcome := eval.At(task.Program, eval.Absolute, task.Domain.Low); outcome.Real != nil {
			got = new(big.Float).Set(outcome.Real[0]).Text('g', 12)
		}
		if got != c.want {
			t.Errorf("%s at %s is %s, want %s", c.code, c.at, got, c.want)
		}
	}
}
