package tool

// Rows gives a TextArea an editor with one row a line. A line is [NAME] KIND ARGUMENTS.
// The editor's script gets all of this as JSON.
type Rows struct {
	Noun       string // "field", "operation"
	Named      bool   // lines start with a name
	Semicolons bool   // ; ends a line too
	Kinds      []RowKind
	// With Settings, arguments are key=value pairs that each get a labelled field, and # or // starts a comment.
	// Without, a row has one field for them all.
	Settings map[string]RowSetting `json:",omitempty"`
}

// RowKind is a choice in a row, with the arguments that it starts with.
type RowKind struct {
	Name, Label, Arguments string
	Heading                string `json:",omitempty"`

	// Keys are the settings that are always shown, and More those shown when set or asked for.
	// Both are separated by spaces; keys that exclude each other are joined by |.
	Keys, More string `json:",omitempty"`
	// Holds names the sort of value that the kind carries, such as a number or a rotation.
	Holds string `json:",omitempty"`
}

// RowSetting describes the field for one key.
type RowSetting struct {
	Label   string
	Help    string   `json:",omitempty"`
	Options []string `json:",omitempty"` // if it is a choice; the first is the default
	Suggest string   `json:",omitempty"` // its value when it takes the place of a key that it excludes
	Follows Follows  `json:",omitempty"`
	// Action marks a setting that the server answers by rewriting the line, so it is sent only when it is finished.
	Action bool `json:",omitempty"`
}

// Follows says to which other kinds a setting goes along when a row's kind is changed.
type Follows string

// The zero value follows to kinds under the same heading.
const (
	FollowsValue  Follows = "value" // kinds that hold the same sort of value, even by way of others
	FollowsAlways Follows = "always"
)
