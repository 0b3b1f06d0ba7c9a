package syntax

import (
	"regexp"
	"strings"
)

// In GDScript and Python, a colon and deeper lines make a block.
var (
	scriptPattern = regexp.MustCompile(`(?m)^[ \t]*(?:(?:static )?(?:func|def) \w+ *\(.*:|(?:if|elif)\b[^;{?\n/]*:)`)
	pythonPattern = regexp.MustCompile(`(?m)^[ \t]*def \w+ *\(`)
)

// indentAt measures the white space that opens the line at a place in the source.
func (p *parser) indentAt(at int) int {
	line := p.source[strings.LastIndexByte(p.source[:at], '\n')+1:]
	return len(line) - len(strings.TrimLeft(line, " \t"))
}

// indentedBlock reads a colon and what belongs to it: the rest of its line, and the lines deeper than its header's.
func (p *parser) indentedBlock(header int) []*Statement {
	p.expect(":", "to open the block")
	start := p.index
	var body []*Statement
	for p.peek().kind != end && (!p.peek().opensLine || p.indentAt(p.peek().From) > p.indentAt(header)) {
		body = append(body, p.statement()...)
	}
	if p.index == start {
		p.fail("Expected an indented line here.")
	}
	return body
}

// indentedConditional reads an if or an elif, with any elif or else at its own depth.
func (p *parser) indentedConditional() []*Statement {
	defer p.nest()()
	s := &Statement{If: true}
	s.From = p.take().From
	s.Value = p.expression()
	s.Then = p.indentedBlock(s.From)
	switch next := p.peek(); {
	case p.indentAt(next.From) != p.indentAt(s.From):
	case next.text == "elif":
		s.Else = p.indentedConditional()
	case p.accept("else"):
		s.Else = p.indentedBlock(next.From)
	}
	s.To = p.passed()
	return []*Statement{s}
}

// trailingChoice reads the rest of "then if condition else otherwise".
func (p *parser) trailingChoice(then *Expr) *Expr {
	p.take()
	condition := p.binary(1)
	p.expect("else", "after the condition")
	otherwise := p.expression()
	span := Span{then.From, otherwise.To}
	return &Expr{Span: span, Kind: Choice, Text: "if", Args: []*Expr{condition, then, otherwise}}
}
