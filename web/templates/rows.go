package templates

// errorIsInRow reports whether the row editor shows the field's error, under the row that it blames.
func (f field) errorIsInRow() bool { return f.Kind.Rows != nil && f.err != nil && f.err.Line > 0 }
