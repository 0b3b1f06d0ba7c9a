package packet

import "fmt"

// A Writer appends bits to Data, filling each byte from its lowest.
type Writer struct {
	Data []byte
	Bit  int // how many have been written
}

// put appends the low bits of n.
func (w *Writer) put(n uint64, bits int) {
	for bits > 0 {
		used := w.Bit % 8
		if used == 0 {
			w.Data = append(w.Data, 0)
		}
		step := min(bits, 8-used)
		w.Data[w.Bit/8] |= byte(n&(1<<step-1)) << used
		n >>= step
		bits -= step
		w.Bit += step
	}
}

// A Reader takes bits from Data in the order that a Writer put them.
type Reader struct {
	Data []byte
	Bit  int // how many have been read
}

// Left is the number of bits not yet read.
func (r *Reader) Left() int { return 8*len(r.Data) - r.Bit }

func (r *Reader) take(bits int) (n uint64, err error) {
	if bits > r.Left() {
		return 0, ErrShort
	}
	for done := 0; done < bits; {
		used := r.Bit % 8
		step := min(bits-done, 8-used)
		n |= uint64(r.Data[r.Bit/8]>>used) & (1<<step - 1) << done
		done += step
		r.Bit += step
	}
	return n, nil
}

// A Reading is one value as it lay in the data.
type Reading struct {
	Field     *Field
	Index     int // within the field's Count
	Bit, Bits int // where it starts, and how many it takes
	Code      uint64
	Value     Value
}

// Label names the value: position[2].
func (r Reading) Label() string {
	if r.Field.Count == 1 {
		return r.Field.Name
	}
	return fmt.Sprintf("%s[%d]", r.Field.Name, r.Index)
}

// A Fault says at which value reading or writing stopped. It wraps ErrShort or ErrImpossible.
type Fault struct {
	Reading
	cause error
}

func (f *Fault) Error() string { return fmt.Sprintf("%s, at bit %d: %v", f.Label(), f.Bit, f.cause) }
func (f *Fault) Unwrap() error { return f.cause }

// Write appends an entity. A whole number outside its field's range is a *Fault.
func (s *Schema) Write(w *Writer, entity Entity) error {
	for i, f := range s.Fields {
		for index, v := range entity[i] {
			n := f.Encode(v)
			if !f.Wire.Possible(n) {
				return &Fault{Reading{Field: f, Index: index, Bit: w.Bit, Code: n, Value: v}, ErrImpossible}
			}
			f.Wire.write(w, n)
		}
	}
	return nil
}

// Read takes the next entity's values, in order. With a *Fault, it returns those that came before it.
func (s *Schema) Read(r *Reader) ([]Reading, error) {
	var readings []Reading
	for _, f := range s.Fields {
		for index := range f.Count {
			reading := Reading{Field: f, Index: index, Bit: r.Bit}
			n, err := f.Wire.read(r)
			reading.Code, reading.Bits = n, r.Bit-reading.Bit
			if err != nil {
				return readings, &Fault{reading, err}
			}
			reading.Value = f.Decode(n)
			readings = append(readings, reading)
		}
	}
	return readings, nil
}
