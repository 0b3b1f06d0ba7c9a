package expr

import (
	"cmp"
	"context"
	"math/big"
	"strings"

	"ulpscope/internal/ieee"
	"ulpscope/internal/pace"
)

// Step is a node and what came of it.
type Step struct {
	Node
	Value ieee.Value // for an integer, the nearest f128
	Whole *big.Int   // an integer's value; nil for a float
	Flags ieee.Flags // none for a literal or an integer
}

// Real returns exactly what the step gave.
func (s Step) Real() ieee.Real {
	if s.Whole != nil {
		return ieee.FromRat(new(big.Rat).SetInt(s.Whole))
	}
	return s.Value.Real()
}

func (s Step) isZero() bool { return s.Value.Class() == ieee.ClassZero }

// Run is an expression worked out on one machine.
type Run struct {
	Machine Machine
	Program *Program // as run: with its conversions written out, and any products fused
	Steps   []Step   // one for each of its nodes
	Flags   ieee.Flags
	Answer  Step // a float is in the machine's format; for a comparison, this is its left side
	Holds   bool // whether the comparison is true
}

// stepsPerYield is about a millisecond's work.
const stepsPerYield = 64

// Run works out p on m. In a programming language the expression decides m's Format, and rounding is to nearest.
// What has no answer in the language is an *Error.
func (p *Program) Run(ctx context.Context, m Machine) (*Run, error) {
	if p.Language == Plain {
		return p.withBasesRounded(m).runTyped(ctx, m)
	}
	// A type can depend on a value, as that of Python's 2**n does, so types are found by running.
	r, err := p.run(ctx, Machine{}, (*Run).withTypes)
	if err != nil {
		return nil, err
	}
	if err := r.convertSides(); err != nil {
		return nil, err
	}
	m.Rounding = ieee.NearestEven
	m.Format = cmp.Or(p.Language.printsAs, r.Steps[r.Program.Results[0]].Type.Format, ieee.F64)
	if m != (Machine{Format: m.Format}) {
		return r.Program.runTyped(ctx, m)
	}
	r.Machine = m
	return r, r.finish()
}

// runTyped works out a program that needs no more conversions.
func (p *Program) runTyped(ctx context.Context, m Machine) (*Run, error) {
	if m.Fuse {
		p = p.fused()
	}
	r, err := p.run(ctx, m, func(_ *Run, n Node) (Node, error) { return n, nil })
	if err != nil {
		return nil, err
	}
	return r, r.finish()
}

// run takes each node's step, after prepare, which may take steps of its own first.
func (p *Program) run(ctx context.Context, m Machine, prepare func(*Run, Node) (Node, error)) (*Run, error) {
	r := &Run{Machine: m, Program: p.emptied(), Steps: make([]Step, 0, len(p.Nodes))}
	moved := make([]int, len(p.Nodes))
	for i, n := range p.Nodes {
		if i%stepsPerYield == stepsPerYield-1 || n.Op == Pow {
			if err := pace.Yield(ctx); err != nil {
				return nil, err
			}
		}
		n.Args = renumber(n.Args, moved)
		n, err := prepare(r, n)
		if err != nil {
			return nil, err
		}
		if moved[i], err = r.step(n); err != nil {
			return nil, err
		}
	}
	r.Program.Results = renumber(p.Results, moved)
	return r, nil
}

// step works out one node, and returns its place.
func (r *Run) step(n Node) (int, error) {
	operands := r.Operands(n)
	step, err := r.Machine.apply(n, operands)
	if amend := r.Program.Language.amend; err == nil && amend != nil && !n.Type.Integer {
		err = amend(&step, operands)
	}
	if err != nil {
		return 0, r.Program.refuse(n, "%s", err)
	}
	r.Steps = append(r.Steps, step)
	r.Flags |= step.Flags
	return r.Program.add(n), nil
}

// Operands returns the steps that n works on, with their values as it sees them.
func (r *Run) Operands(n Node) []Step {
	operands := make([]Step, len(n.Args))
	for i, arg := range n.Args {
		operands[i] = r.Steps[arg]
		if r.Machine.flushes(n) {
			operands[i].Value = flushed(operands[i].Value)
		}
	}
	return operands
}

// withTypes gives n its type in the language, and converts its operands.
func (r *Run) withTypes(n Node) (Node, error) {
	if n.Op == Literal {
		return n, nil
	}
	result, operandsAs, err := r.Program.Language.signature(n, r.Operands(n))
	if err != nil {
		return n, r.Program.refuse(n, "%s", err)
	}
	n.Type = result
	if n.Op == Cast {
		n.Op = conversion(r.Steps[n.Args[0]].Type, result)
	}
	return n, r.convert(n.Args, operandsAs)
}

func (r *Run) convertSides() error {
	sides, comparedAs := r.Program.Results, r.Program.Language.comparedAs
	if len(sides) == 1 || comparedAs == nil {
		return nil
	}
	return r.convert(sides, comparedAs(r.Steps[sides[0]].Type, r.Steps[sides[1]].Type))
}

// convert replaces each of places with a step that converts it, unless that is sure to change nothing.
func (r *Run) convert(places []int, to Type) error {
	for i, place := range places {
		from := r.Steps[place]
		if to == (Type{}) || from.surelyFits(to) {
			continue
		}
		n := Node{Op: conversion(from.Type, to), Args: []int{place}, Type: to, start: from.start, end: from.end}
		n.Text = castText(from.Text, to.Name)
		var err error
		if places[i], err = r.step(n); err != nil {
			return err
		}
	}
	return nil
}

// castText names a conversion that was not typed.
func castText(operand, typeName string) string {
	const longest = 200 // beyond which copying at every step would cost more than the arithmetic
	if len(operand) > longest {
		operand = strings.ToValidUTF8(operand[:longest], "") + "…"
	}
	return typeName + "(" + operand + ")"
}

// conversion is the operation that takes one type to another. Dropping a fraction is meant, so it is not an error.
func conversion(from, to Type) Op {
	if to.Integer && !from.Integer {
		return Trunc
	}
	return Cast
}

func (s Step) surelyFits(to Type) bool {
	switch {
	case s.Type == to:
		return true
	case !s.Type.Integer:
		return !to.Integer && to.Format.FracBits >= s.Type.Format.FracBits
	case s.Op != Literal:
		return false
	case to.Integer:
		return to.holds(s.Whole)
	}
	return s.Whole.BitLen() <= to.Format.Precision()
}

// finish makes the comparison, or else brings the answer to the machine's format.
func (r *Run) finish() error {
	if r.Program.Comparison != "" {
		r.compare()
	} else if err := r.store(); err != nil {
		return err
	}
	r.Answer = r.Steps[r.Program.Results[0]]
	if r.Answer.Whole == nil {
		r.Answer.Value, _ = r.Machine.Format.Convert(r.Answer.Value, r.Machine.Rounding)
	}
	return nil
}

// store adds a cast if the answer has to be rounded to reach the machine's format.
func (r *Run) store() (err error) {
	results, format := r.Program.Results, r.Machine.Format
	last := r.Steps[results[0]]
	if _, flags := format.Convert(last.Value, r.Machine.Rounding); flags == 0 || last.Whole != nil {
		return nil
	}
	cast := Node{Op: Cast, Args: []int{results[0]}, Type: Type{Name: last.Type.Name, Format: format}}
	cast.Text = castText(last.Text, format.Name)
	results[0], err = r.step(cast)
	return err
}

func (r *Run) compare() {
	sides := r.Operands(Node{Args: r.Program.Results})
	order, ordered := ieee.Compare(sides[0].Value, sides[1].Value)
	if ordered && order == 0 && sides[0].Value.IsFinite() {
		order = sides[0].Real().Rat().Cmp(sides[1].Real().Rat()) // long integers can share their nearest f128
	}
	switch comparison := r.Program.Comparison; {
	case ordered:
		r.Holds = r.Program.holds(order)
	case comparison == "!=":
		r.Holds = true
	case comparison != "==":
		r.Flags |= ieee.Invalid
	}
}
