package codegen

import (
	"fmt"
	"strings"

	"ulpscope/internal/program"
	"ulpscope/internal/quant/packet"
)

// MessageProgram returns the program that defines a struct for the schema, with NAME_write and NAME_read.
// note gives the comment on a field, and any text is safe in it.
func MessageProgram(schema *packet.Schema, note func(*packet.Field) string, o program.Options) *program.Program {
	p, s := program.New(o)
	m := &program.Message{
		Doc:   fmt.Sprintf("One entity: at most %d bits, which fill each byte from its lowest.", schema.Bits()),
		Write: &program.Function{Doc: "Appends one entity. Fails if the buffer is full, or a whole number is outside its range."},
		Read:  &program.Function{Doc: "Reads the next entity. Fails if the data ends too soon, or holds a code that no writer sends."},
	}
	p.Message = m
	transports, names := map[string]transport{}, memberNames(schema)
	for i, f := range schema.Fields {
		t, known := transports[f.Spelling()]
		if !known {
			t = streamer{s.Private(), f.Wire}.transport(f, names[i])
			transports[f.Spelling()] = t
		}
		addMember(m, program.Member{Name: names[i], Type: t.carries, Count: f.Count, Note: note(f)}, t)
	}
	return p
}

// memberNames makes an identifier of each field's name. They stay distinct in any letter case, and without underscores.
func memberNames(schema *packet.Schema) []string {
	names, uses := make([]string, len(schema.Fields)), map[string]int{}
	key := func(name string) string { return strings.ReplaceAll(name, "_", "") }
	for i, f := range schema.Fields {
		base := program.Snake(f.Name)
		for names[i] = base; uses[key(names[i])] > 0; {
			uses[key(base)]++
			names[i] = fmt.Sprint(base, "_", uses[key(base)])
		}
		uses[key(names[i])] = 1
	}
	return names
}

func addMember(m *program.Message, field program.Member, t transport) {
	m.Members = append(m.Members, field)
	place := program.Variable("m", program.Void).Member(field.Name, field.Type)
	write, read := &m.Write.Block, &m.Read.Block
	if field.Count > 1 {
		var i *program.Expr
		_, write = write.Loop("i", 0, field.Count)
		i, read = read.Loop("i", 0, field.Count)
		place = program.Node(program.OpIndex, field.Type, place, i)
	}
	write.Do(t.write(place))
	read.Set(place, t.read)
}
