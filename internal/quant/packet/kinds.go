package packet

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strings"

	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
	"ulpscope/internal/quant"
	"ulpscope/internal/quant/rotation"
)

// A WholeKind is a kind of field that holds whole numbers, and loses nothing.
type WholeKind struct {
	Name, Label string
	Example     string // settings to start from
	Keys        []string
	build       func(*line, *Field) error
}

// WholeKinds lists them. Every other kind is a codec.
var WholeKinds = []WholeKind{
	{"bool", "Yes or no", "", nil, buildBool},
	{"enum", "One of a few", "values=4", []string{"values"}, buildEnum},
	{"int", "Whole number", "min=0 max=100", []string{"min", "max"}, buildWhole(Offset)},
	{"varint", "Varint, short if small", "max=16383", []string{"min", "max"}, buildWhole(Varint)},
	{"raw", "Raw bits", "bits=32", []string{"bits"}, buildRaw},
}

func (l *line) field() (*Field, error) {
	f := &Field{Name: l.name, Kind: l.kind, pieces: 1}
	for _, key := range commonKeys {
		if text := l.given[key]; text != "" {
			f.common += " " + key + "=" + text
		}
	}
	count, err := l.small("count", 1, MaxValues)
	if err != nil {
		return nil, err
	}
	was, err := l.small("was", 1, MaxValues)
	if err != nil {
		return nil, err
	}
	f.Count = max(count, 1)
	samples, within := l.take("value"), l.take("within")
	if err := l.build(f); err != nil {
		return nil, err
	}
	if within != "" {
		if err := l.choose(f, within); err != nil {
			return nil, err
		}
	}
	f.Unpacked = cmp.Or(was, f.Unpacked, 32*f.Components())
	return f, l.setSamples(f, samples)
}

func (l *line) build(f *Field) error {
	if i := slices.IndexFunc(WholeKinds, func(k WholeKind) bool { return k.Name == l.kind }); i >= 0 {
		if err := l.unknownKey(WholeKinds[i].Keys...); err != nil {
			return err
		}
		return WholeKinds[i].build(l, f)
	}
	if kind, ok := rotation.Lookup(l.kind); ok {
		return l.buildRotation(f, kind)
	}
	if kind, err := quant.Lookup(l.kind); err == nil {
		return l.buildScalar(f, kind)
	}
	if spelling, ok := typeNames[l.kind]; ok {
		return refuse(kindWord, "%s is not a kind of field. In its place, write: %s.", number.Quote(l.kind), spelling)
	}
	return refuse(kindWord,
		"%s is not a kind of field. Use bool, enum, int, varint, raw, or a codec such as range, float, quat-smallest-three or oct-snorm.",
		number.Quote(l.kind))
}

// typeNames says how to spell the types that people copy from their own structs.
var typeNames = func() map[string]string {
	spellings := map[string]string{}
	for names, spelling := range map[string]string{
		"boolean": "bool", "u8 uint8 uint8_t byte": "raw bits=8",
		"u16 uint16 uint16_t ushort": "raw bits=16", "u32 uint32 uint32_t uint": "raw bits=32",
		"u64 uint64 uint64_t ulong": "raw bits=64", "f64 float64 double": "raw bits=64",
		"i8 int8 int8_t sbyte":    "int min=-128 max=127",
		"i16 int16 int16_t short": "int min=-32768 max=32767",
		"i32 int32 int32_t":       "int min=-2147483648 max=2147483647",
		"i64 int64 int64_t long":  "int min=-9223372036854775808 max=9223372036854775807",
		"f16 float16 half":        "float format=f16", "f32 float32 single": "float format=f32",
		"vec2 vector2 float2":            "float format=f32 count=2",
		"vec3 vector3 float3 fvector":    "float format=f32 count=3",
		"vec4 vector4 float4":            "float format=f32 count=4",
		"quat quaternion fquat rotation": "quat-smallest-three bits=10",
		"normal direction octahedral":    "oct-snorm bits=8",
	} {
		for name := range strings.FieldsSeq(names) {
			spellings[name] = spelling
		}
	}
	return spellings
}()

var (
	leastWhole = big.NewInt(math.MinInt64)
	mostSigned = big.NewInt(math.MaxInt64)
	mostWhole  = new(big.Int).SetUint64(math.MaxUint64)
)

// wholeWithin reads text as a whole number from low to high.
func (l *line) wholeWithin(key, text string, low, high *big.Int) (*big.Int, error) {
	plain := number.Reader{}
	n, err := plain.Number(text)
	if err != nil {
		return nil, refuse(key, "%s: %v", key, err)
	}
	l.reader.Notes = append(l.reader.Notes, plain.Notes...)
	if n.Class != ieee.Finite || !n.Abs.IsInt() || n.Rat().Num().Cmp(low) < 0 || n.Rat().Num().Cmp(high) > 0 {
		return nil, refuse(key, "%s is %s. Use a whole number from %v to %v.", key, number.Quote(text), low, high)
	}
	return n.Rat().Num(), nil
}

// small takes an optional key, and gives 0 if it is absent.
func (l *line) small(key string, low, high int64) (int, error) {
	text := l.take(key)
	if text == "" {
		return 0, nil
	}
	n, err := l.wholeWithin(key, text, big.NewInt(low), big.NewInt(high))
	if err != nil {
		return 0, err
	}
	return int(n.Int64()), nil
}

// setting takes a key that the kind needs, unless it has a default, and records it in the field.
func (l *line) setting(f *Field, key, standard, example string, low, high *big.Int) (*big.Int, error) {
	text := cmp.Or(l.take(key), standard)
	if text == "" {
		return nil, refuse(key, "%s needs %s, such as %s=%s.", l.kind, key, key, example)
	}
	n, err := l.wholeWithin(key, text, low, high)
	if err == nil {
		f.Settings = append(f.Settings, quant.Setting{Name: key, Text: n.String()})
	}
	return n, err
}

// pattern gives a whole number within 64 bits as two's complement.
func pattern(n *big.Int) uint64 {
	if n.Sign() < 0 {
		return uint64(n.Int64())
	}
	return n.Uint64()
}

// holdWholes makes f a field of whole numbers, which unpacked would take the smallest usual integer type.
func (f *Field) holdWholes(form Form, low, high uint64, signed bool) {
	f.Wire = newWire(form, low, high, signed)
	widest := max(f.Wire.Zigzag(low), f.Wire.Zigzag(high))
	for f.Unpacked = 8; f.Unpacked < 64 && widest>>f.Unpacked != 0; {
		f.Unpacked *= 2
	}
}

func buildBool(_ *line, f *Field) error {
	f.holdWholes(Offset, 0, 1, false)
	f.IsBool = true
	return nil
}

func buildEnum(l *line, f *Field) error {
	values, err := l.setting(f, "values", "", "15", big.NewInt(1), mostWhole)
	if err == nil {
		f.holdWholes(Offset, 0, values.Uint64()-1, false)
	}
	return err
}

func buildWhole(form Form) func(*line, *Field) error {
	return func(l *line, f *Field) error { return l.buildInt(f, form) }
}

func (l *line) buildInt(f *Field, form Form) error {
	low, err := l.setting(f, "min", "0", "", leastWhole, mostWhole)
	if err != nil {
		return err
	}
	most := mostWhole
	if low.Sign() < 0 {
		most = mostSigned
	}
	high, err := l.setting(f, "max", "", "100", leastWhole, most)
	if err != nil {
		return err
	}
	if high.Cmp(low) < 0 {
		return refuse("max", "max (%v) is below min (%v). Swap them, or raise max.", high, low)
	}
	f.holdWholes(form, pattern(low), pattern(high), low.Sign() < 0)
	return nil
}

// buildRaw sends more than 64 bits as an array of equal pieces.
func buildRaw(l *line, f *Field) error {
	given, err := l.setting(f, "bits", "", "32", big.NewInt(1), big.NewInt(MaxValues))
	if err != nil {
		return err
	}
	width := int(given.Int64())
	piece := width
	if width > 64 {
		piece = min(width&-width, 64)
	}
	f.Wire = newWire(Offset, 0, 1<<piece-1, false)
	f.Unpacked, f.pieces = width, width/piece
	f.Count = int(min(int64(f.Count)*int64(f.pieces), MaxValues+1))
	return nil
}

func (l *line) buildRotation(f *Field, kind *rotation.Kind) error {
	if err := l.unknownKey(kind.Params...); err != nil {
		return err
	}
	c, err := kind.Parse(l.given)
	if err == nil {
		f.holdRotation(c)
	}
	return err
}

func (f *Field) holdRotation(c *rotation.Codec) {
	f.Rotation, f.Kind = c, c.Kind.Name
	f.Settings = c.Settings()
	f.Wire = newWire(Offset, 0, 1<<c.Width-1, false)
	for _, part := range c.Fields {
		if part.Max-part.Min != 1<<part.Bits-1 {
			f.Wire.Parts = append(f.Wire.Parts, part)
		}
	}
}

func (l *line) buildScalar(f *Field, kind *quant.Kind) error {
	keys := kind.Names()
	if kind.Varint {
		keys = append(keys, "varint")
	}
	if err := l.unknownKey(keys...); err != nil {
		return err
	}
	varint, ok := truths[strings.ToLower(cmp.Or(l.take("varint"), "false"))]
	if !ok {
		return refuse("varint", "varint is a yes or a no. Use true or false.")
	}
	spec, err := quant.Parse(kind.Name, l.given)
	if err != nil {
		return err
	}
	c, err := quant.New(spec)
	if err != nil {
		return err
	}
	for _, key := range keys {
		if text, ok := l.given[key]; ok {
			_, _ = l.reader.Number(text) // only for its notes: Parse has read the value
		}
	}
	f.holdScalar(c, varint)
	return nil
}

func (f *Field) holdScalar(c *quant.Codec, varint bool) {
	f.Scalar, f.Kind = c, c.Codec
	f.Settings = c.Settings()
	f.Wire = scalarWire(c, varint)
}

var truths = map[string]bool{"true": true, "yes": true, "1": true, "false": false, "no": false, "0": false}

func scalarWire(c *quant.Codec, varint bool) Wire {
	if varint {
		return newWire(Varint, uint64(c.Lowest), uint64(c.Highest), c.Lowest < 0)
	}
	w := Wire{Form: Offset, Bits: c.Width, Low: uint64(c.Lowest), High: uint64(c.Highest), Signed: c.Lowest < 0}
	if c.Wire.Twos {
		w.Form = Twos
	}
	for _, part := range c.Wire.Parts {
		w.Parts = append(w.Parts, rotation.Field{Name: part.Name, Bits: part.Bits, Min: part.Min, Max: part.Max})
	}
	return w
}
