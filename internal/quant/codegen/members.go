package codegen

import (
	"ulpscope/internal/program"
	"ulpscope/internal/quant/packet"
)

// Members gives the members of MessageProgram's struct, without notes, for code that sends it in another way.
func Members(schema *packet.Schema) []program.Member {
	members := make([]program.Member, len(schema.Fields))
	for i, name := range memberNames(schema) {
		f := schema.Fields[i]
		members[i] = program.Member{Name: name, Count: f.Count}
		switch {
		case f.Kind == "bool":
			members[i].Type = program.Bool
		case f.Rotation != nil:
			members[i].Type = program.VectorType(f.Components())
		case f.Scalar != nil:
			members[i].Type = program.F32
		default:
			members[i].Type = streamer{Wire: f.Wire}.numberType()
		}
	}
	return members
}
