package snapshot

import (
	"errors"
	"fmt"
	"math/big"
	"net/url"
	"regexp"
	"strings"

	"ulpscope/internal/number"
	"ulpscope/internal/quant/packet"
)

// The limits of a schema.
const (
	MaxSchemaBytes = 16 << 10
	MaxEntities    = 65_536
	MaxLanes       = 256
)

// A Schema is the fields of an entity, and their tuning if it has any.
type Schema struct {
	Packet *packet.Schema
	Fields []*Field
	Lanes  []Lane
	Model  *Model // nil until tuned
}

// With returns the same fields with other tuning.
func (s *Schema) With(model *Model) *Schema {
	tuned := *s
	tuned.Model = model
	return &tuned
}

// Text spells the schema as Parse reads it.
func (s *Schema) Text() string {
	var text strings.Builder
	for _, f := range s.Fields {
		text.WriteString(f.Line + "\n")
	}
	if s.Model != nil {
		s.Model.spell(&text)
	}
	return text.String()
}

// MaxBytes is a length that no packet exceeds.
func (s *Schema) MaxBytes() int {
	// The rarest symbol takes 15 bits, and the coder's rounding is less than one more.
	const symbol = chanceBits + 1
	entity := symbol
	for i := range s.Lanes {
		entity += symbol + s.Lanes[i].Bits()
	}
	return s.Model.Entities*entity/8 + 2
}

// BaselineBytes is the size of the generated C's baseline: an age, and for each entity a history, values and motion.
func (s *Schema) BaselineBytes() int { return 4 * (1 + s.Model.Entities*(1+2*len(s.Lanes))) }

var (
	lineEnds   = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "")
	comment    = regexp.MustCompile(`(#|//).*`)
	fromKey    = regexp.MustCompile(`(?i)\sfrom\s*=\s*([^\s,]*(?:\s*,\s*[^\s,]+)*)`)
	identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	unsafeName = regexp.MustCompile(`[^\pL\pN_.:()\[\]-]`)
)

// SpellColumns writes the value of from=. Spaces, commas and the like are escaped as in a link.
func SpellColumns(columns []string) string {
	escaped := make([]string, len(columns))
	for i, column := range columns {
		escaped[i] = unsafeName.ReplaceAllStringFunc(column, func(sign string) string {
			return "%" + strings.ReplaceAll(fmt.Sprintf("% X", sign), " ", "%")
		})
	}
	return strings.Join(escaped, ",")
}

// A line is one line of a schema, without its comment.
type line struct {
	number int
	text   string
}

func (l line) mistake(format string, args ...any) error {
	return &packet.Mistake{Line: l.number, Text: l.text, Message: fmt.Sprintf(format, args...)}
}

// Parse reads packet's lines, each with from=, and any lines of tuning, which start with @.
// An error in one line is a *packet.Mistake. reader may be nil.
func Parse(text string, reader *number.Reader) (*Schema, error) {
	text = lineEnds.Replace(text)
	if len(text) > MaxSchemaBytes {
		return nil, errors.New("A schema is limited to 16 KiB. " +
			"Remove comments or fields, or remove the @ lines to tune it again.")
	}
	if reader == nil {
		reader = &number.Reader{Units: number.Lengths(big.NewRat(1, 1))}
	}
	var fields, tuning []line
	var plain strings.Builder // what packet reads, with every line and column where it was
	for i, raw := range strings.Split(text, "\n") {
		l := line{i + 1, strings.TrimSpace(comment.ReplaceAllString(raw, ""))}
		switch {
		case strings.HasPrefix(l.text, "@"):
			tuning = append(tuning, l)
		case l.text != "":
			fields = append(fields, l)
			plain.WriteString(fromKey.ReplaceAllStringFunc(l.text, blanked))
		}
		plain.WriteByte('\n')
	}
	message, err := packet.Parse(plain.String(), reader)
	if err != nil {
		return nil, err
	}
	if len(fields) == 0 || len(fields) != len(message.Fields) {
		return nil, errors.New(
			"Give one field a line, such as: pos fixed min=-48 max=48 resolution=1/512 count=2 from=pos_x,pos_y.",
		)
	}
	s := &Schema{Packet: message}
	for i, l := range fields {
		if err := s.add(message.Fields[i], l); err != nil {
			return nil, err
		}
	}
	if len(tuning) > 0 {
		if s.Model, err = parseModel(tuning, s.Lanes); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func blanked(text string) string { return strings.Repeat(" ", len(text)) }

func (s *Schema) add(sent *packet.Field, l line) error {
	f := &Field{Field: sent, Line: l.text, FirstLane: len(s.Lanes)}
	if !identifier.MatchString(f.Name) {
		return l.mistake("%s becomes a name in code, so use only the letters A to Z, digits and _.", number.Quote(f.Name))
	}
	keys := fromKey.FindAllStringSubmatch(l.text, -1)
	if len(keys) != 1 || keys[0][1] == "" {
		return l.mistake("%s needs one from= that lists its columns in order, "+
			"such as from=%[1]s or from=%[1]s_x,%[1]s_y.", f.Name)
	}
	for column := range strings.SplitSeq(keys[0][1], ",") {
		column = strings.TrimSpace(column)
		if name, err := url.PathUnescape(column); err == nil {
			column = name
		}
		f.From = append(f.From, column)
	}
	if want := f.Count * f.Width(); len(f.From) != want {
		return l.mistake(
			"%s holds %d numbers, and from= lists %d. List one column for each, or change count=.",
			f.Name,
			want,
			len(f.From),
		)
	}
	if f.Scalar != nil && f.Last() >= 1<<53 {
		return l.mistake("%s has more than 2^53 steps. Use a coarser resolution, or float format=f32.", f.Name)
	}
	f.Circular = f.holdsAngles()
	f.Turn = f.stepsInTurn()
	f.Lanes = f.split()
	if len(s.Lanes)+f.Count*len(f.Lanes) > MaxLanes {
		return l.mistake(
			"An entity is limited to %d numbers, and one of more than %d bits counts as several. Split it into two schemas.",
			MaxLanes,
			LaneBits,
		)
	}
	for index := range f.Count {
		for _, lane := range f.Lanes {
			lane.Field, lane.Index = len(s.Fields), index
			s.Lanes = append(s.Lanes, lane)
		}
	}
	s.Fields = append(s.Fields, f)
	return nil
}
