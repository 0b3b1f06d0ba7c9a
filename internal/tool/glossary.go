package tool

// Glossary says what a tool's results mean, and how much it takes. The reference in the manual is generated from it.
type Glossary struct {
	Values   []Term // by key
	Tables   []Term // by ID
	Warnings []Term // by code
	Limits   []Term // by what is limited
}

// Term is a name and its meaning, in Markdown. Names that share a meaning are parted by spaces.
type Term struct{ Name, Meaning string }
