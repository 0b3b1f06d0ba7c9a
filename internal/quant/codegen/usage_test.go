package codegen

import (
	"fmt"
	"strings"
	"testing"

	"ulpscope/internal/program"
)

// usageGlue surrounds the lines of use that need no engine: a scalar's, and a message's. In each, %s is those lines.
var usageGlue = map[string][2]string{
	"c": {
		"float x = 3; %s\nshow_float(back);",
		"@Message message = {5}; %s\nshow(sent && valid); show((uint64_t)received.id);",
	},
	"csharp": {
		"float x = 3; %s\nshow_float(back);",
		"var buffer = new byte[9]; %s\nshow(sent && valid ? 1u : 0u); show_long(message.Id + 5);",
	},
	"go": {
		"x := float32(3); %s\nshow_float(back)",
		"message := @Message{Id: 5}; %s\nshow_bool(sent && valid); show(uint64(received.Id))",
	},
	"rust": {
		"use $::*; let x = 3.0; %s\nio.show_float(back);",
		"use $::*; let message = @Message { id: 5 }; %s\nio.show(sent as u64); io.show(received.unwrap().id as u64);",
	},
	"typescript": {
		"const { $_encode, $_decode } = $; const x = 3; %s\nshow_float(back);",
		"const { $_write, $_read } = $; const message = { id: 5 }; %s\nshow(sent); show(received!.id);",
	},
	"python": {
		"x = 3\n%s\nshow_float(back)",
		"message = @Message(id=5)\n%s\nshow(sent); show(received.id)",
	},
	"gdscript": {
		"var x = 3.0\n%s\nshow_float(back)",
		"var message = $.@Message.new(); message.id = 5\n%s\nshow(int(sent)); show(received.id)",
	},
}

func (s *suite) addUsage(t *testing.T) {
	add := func(which int, p *program.Program, want ...uint64) {
		s.units = append(s.units, unit{p.Name, "the lines of use", p})
		s.job(func(tc *toolchain) string {
			language := tc.language()
			glue := fmt.Sprintf(usageGlue[language.Key][which], language.Usage(p))
			indent := map[string]string{"python": " ", "gdscript": "\t"}[language.Key]
			return strings.NewReplacer("\n", "\n"+indent, "PackedByteArray", "PoolByteArray").Replace(glue)
		})
		s.ask(nil, want)
	}
	add(0, scalarSubject(t, "range min=0 max=4 steps=4").formula.Program(program.Options{Name: s.nextName()}), patterns(3)...)
	add(1, MessageProgram(parseSchema(t, "id int min=0 max=9"), nameAndSpelling, program.Options{Name: s.nextName()}), 1, 5)
}
