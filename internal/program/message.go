package program

// A Message is a struct, and the steps that write and read it. In those steps the struct is m,
// and the streams are w and r. Each language supplies the streams, and the two functions' signatures.
type Message struct {
	Doc         string
	Members     []Member
	Write, Read *Function // if nil, only the struct is printed
}

// A Member is one field of a message's struct.
type Member struct {
	Name  string // in snake case
	Type  Type
	Count int    // above 1, the member is an array
	Note  string // any text is safe
}

// Dimensions lists the sizes of a member's arrays, outermost first.
func (m Member) Dimensions() (sizes []int) {
	if m.Count > 1 {
		sizes = append(sizes, m.Count)
	}
	if m.Type.IsVector() {
		sizes = append(sizes, m.Type.Size())
	}
	return sizes
}

// Zero is the value that each of a member's numbers starts with.
func (m Member) Zero() *Expr {
	if m.Type.IsVector() {
		return Float(0)
	}
	return Literal(m.Type, 0)
}

// Put appends the low bits of an Int that is not negative, or marks w as failed if they do not fit.
func (s Scope) Put(w, n, bits *Expr) *Expr {
	return &Expr{Op: OpCall, Name: s.program.Name + "_put", Args: []*Expr{w, n, bits}}
}

// Take reads up to 53 bits, or gives 0 and marks r as failed if they are not there.
func (s Scope) Take(r, bits *Expr) *Expr {
	return &Expr{Op: OpCall, Type: Int, Name: s.program.Name + "_take", Args: []*Expr{r, bits}}
}
