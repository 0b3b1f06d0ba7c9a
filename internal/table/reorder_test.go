package table

import "testing"

func TestReorderedRowsKeepTheirLinesAndRemarks(t *testing.T) {
	// The first number lies just above a tie between two float32s, and as a double just on it.
	got, err := readText("x,who\n16777217.000000001,ann\n\noops,bob\n3,cy\n", Options{})
	if err != nil {
		t.Fatal(err)
	}
	if err := got.Reorder(t.Context(), []int32{2, 0, 1}); err != nil {
		t.Fatal(err)
	}
	x, who := got.Columns[0], got.Columns[1]
	if x.Values[0] != 3 || x.Float32(1) != 16777218 || who.Text(0) != "cy" || who.Text(2) != "bob" {
		t.Errorf("x is %v, and who starts with %s", x.Values, who.Text(0))
	}
	if x.Bad.Row != 2 || got.Line(0) != 5 || got.Line(2) != 4 {
		t.Errorf("the bad cell is in row %d, and the lines are %d and %d", x.Bad.Row, got.Line(0), got.Line(2))
	}
}
