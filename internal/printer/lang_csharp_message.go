package printer

import (
	"fmt"
	"strings"

	"ulpscope/internal/program"
)

const csharpStream = `
// A place in a span of bytes. Start from default(@Cursor). After writing, send (Bit + 7) / 8 bytes.
public struct @Cursor
{
    public long Bit;
    public bool Failed;
}

// The writer for @Message. Afterwards, send (Bit + 7) / 8 bytes of Data.
public sealed class @Writer
{
    public byte[] Data;
    public long Bit;
    public bool Failed;

    public @Writer(byte[] buffer) { Data = buffer; }
}

public sealed class @Reader
{
    public byte[] Data;
    public long Size;
    public long Bit;
    public bool Failed;

    public @Reader(byte[] datagram, int length) { Data = datagram; Size = Math.Min(length, datagram.Length); }
}

static void $_put(Span<byte> data, ref @Cursor w, long value, int bits)
{
    if (w.Bit + bits > data.Length * 8L) w.Failed = true;
    while (bits > 0 && !w.Failed)
    {
        int at = (int)(w.Bit / 8);
        int used = (int)(w.Bit % 8);
        int n = Math.Min(bits, 8 - used);
        long kept = used == 0 ? 0 : data[at];
        data[at] = (byte)(kept | ((value & ((1 << n) - 1)) << used));
        value >>= n;
        bits -= n;
        w.Bit += n;
    }
}

static long $_take(ReadOnlySpan<byte> data, ref @Cursor r, int bits)
{
    if (r.Bit + bits > data.Length * 8L) r.Failed = true;
    long value = 0;
    for (int done = 0; done < bits && !r.Failed;)
    {
        int used = (int)(r.Bit % 8);
        int n = Math.Min(bits - done, 8 - used);
        // Mono's compiler cannot index a ReadOnlySpan.
        byte next = System.Runtime.InteropServices.MemoryMarshal.GetReference(data.Slice((int)(r.Bit / 8)));
        value |= (long)((next >> used) & ((1 << n) - 1)) << done;
        done += n;
        r.Bit += n;
    }
    return value;
}
`

var csharpInherited = wordSet("Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString")

// memberName keeps clear of the members that every type has, and of the name of the type that holds it.
func (d csharpDialect) memberName(p *printer, name string) string {
	name = program.Pascal(name)
	owner := p.program.TypeName()
	if csharpInherited[name] || name == owner+"Message" || name == owner+"Struct" && !d.classes {
		return name + "_"
	}
	return name
}

func (d csharpDialect) structure(p *printer, m *program.Message) {
	p.begin("public sealed class %sMessage", p.program.TypeName())
	for _, f := range m.Members {
		kind, start := p.types[f.Zero().Type], ""
		switch sizes := f.Dimensions(); len(sizes) {
		case 1:
			start = fmt.Sprintf(" = new %s[%d]", kind, sizes[0])
			kind += "[]"
		case 2:
			start = fmt.Sprintf(" = Array.ConvertAll(new int[%d], _ => new float[%d])", sizes[0], sizes[1])
			kind += "[][]"
		}
		p.line("public %s %s%s; // %s", kind, csharpDialect{classes: true}.memberName(p, f.Name), start, commentText(f.Note))
	}
	p.end()
	if m.Write != nil {
		d.valueStructure(p, m)
	}
}

func (d csharpDialect) valueStructure(p *printer, m *program.Message) {
	arrays := map[string]bool{}
	kinds := make([]string, len(m.Members))
	for i, f := range m.Members {
		kinds[i] = d.inlineArray(p, f.Type, f.Count, arrays)
	}
	p.line("")
	p.line("// The same entity as a plain value, for Burst and for code that must not allocate.")
	p.begin("public struct %sStruct", p.program.TypeName())
	for i, f := range m.Members {
		p.line("public %s %s;", kinds[i], d.memberName(p, f.Name))
	}
	p.end()
}

// inlineArray prints a struct that holds count values, unless it is among those printed, and returns its name.
// Safe C# 7 has no arrays inside structs, so each element is a field; a long array is made of shorter ones.
func (d csharpDialect) inlineArray(p *printer, t program.Type, count int, printed map[string]bool) string {
	const mostFields = 16
	element := d.typeName(p, t)
	if count == 1 {
		return element
	}
	word := program.Pascal(p.types[t] + "s")
	if t.IsVector() {
		word = fmt.Sprint("Float", t.Size(), "s")
	}
	name := fmt.Sprint(p.program.TypeName(), word, count)
	if printed[name] {
		return name
	}
	printed[name] = true

	each := (count + mostFields - 1) / mostFields
	part := d.inlineArray(p, t, each, printed)
	fields := make([]string, (count+each-1)/each)
	for i := range fields {
		fields[i] = fmt.Sprint("e", i)
	}
	which, within := "i", ""
	if each > 1 {
		which = fmt.Sprintf("i >= 0 && i < Length ? i / %d : -1", each)
		within = fmt.Sprintf("[i %% %d]", each)
	}
	accessor := func(kind, format string) {
		p.begin("%s", kind)
		p.begin("switch (%s)", which)
		for i, field := range fields {
			p.line("case %d: "+format, i, field+within)
		}
		p.line("default: throw new IndexOutOfRangeException();")
		p.end()
		p.end()
	}
	p.line("")
	p.begin("public struct %s", name)
	p.line("public const int Length = %d;", count)
	if each > 1 {
		p.line("#pragma warning disable 649 // they are assigned through their own indexers")
	}
	p.line("%s %s;", part, strings.Join(fields, ", "))
	if each > 1 {
		p.line("#pragma warning restore 649")
	}
	p.line("")
	p.begin("public %s this[int i]", element)
	accessor("get", "return %s;")
	accessor("set", "%s = value; break;")
	p.end()
	p.end()
	return name
}

func (csharpDialect) frames() (write, read frame) {
	write = frame{"public static bool $_write(Span<byte> data, ref @Cursor w, ref @Struct m)", "", "return !w.Failed;"}
	read = frame{
		"public static bool $_read(ReadOnlySpan<byte> data, ref @Cursor r, out @Struct m)",
		"m = default(@Struct);",
		"if (r.Failed) m = default(@Struct);\nreturn !r.Failed;",
	}
	return write, read
}

// classForm prints a message's write or read again, for the class.
func (csharpDialect) classForm(p *printer, f *program.Function) {
	forStructs, forClasses := p.syntax, *p.syntax
	forClasses.dialect = csharpDialect{classes: true}
	p.syntax = &forClasses
	defer func() { p.syntax = forStructs }()

	if f == p.program.Message.Write {
		p.framed(f, frame{"public static bool $_write(Span<byte> data, ref @Cursor w, @Message m)", "", "return !w.Failed;"})
		p.verbatim(`
public static bool $_write(@Writer w, @Message m)
{
    var cursor = new @Cursor { Bit = w.Bit, Failed = w.Failed };
    w.Failed = !$_write(new Span<byte>(w.Data), ref cursor, m);
    w.Bit = cursor.Bit;
    return !w.Failed;
}`)
		return
	}
	p.framed(f, frame{"static bool $_fill(ReadOnlySpan<byte> data, ref @Cursor r, @Message m)", "", "return !r.Failed;"})
	p.verbatim(`
// The same, into a new object.
public static bool $_read(@Reader r, out @Message m)
{
    var cursor = new @Cursor { Bit = r.Bit, Failed = r.Failed };
    m = new @Message();
    r.Failed = !$_fill(new ReadOnlySpan<byte>(r.Data, 0, (int)Math.Max(r.Size, 0)), ref cursor, m);
    r.Bit = cursor.Bit;
    if (r.Failed) m = new @Message();
    return !r.Failed;
}`)
}
