package tool

// Rows gives a TextArea an editor with one row a line. A line is [NAME] KIND ARGUMENTS.
type Rows struct {
	Noun       string // "field", "operation"
	Named      bool   // lines start with a name
	Semicolons bool   // ; ends a line too
	Kinds      []RowKind
}

// RowKind is a choice in a row, with the arguments that it starts with.
type RowKind struct {
	Name, Label, Arguments string
	Heading                string
}
