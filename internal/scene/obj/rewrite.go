package obj

import (
	"bufio"
	"bytes"
	"fmt"
	"io"

	"ulpscope/internal/scene"
)

// Rewrite copies the file as UTF-8 with its positions shifted, to the last decimal. Every other line stays.
func (f *File) Rewrite(work *scene.Work, w io.Writer, plan *scene.Plan) error {
	stays := make([]bool, f.vertices)
	for i, sources := range f.sources {
		if plan.Roles[i] == scene.KeptStray {
			for _, source := range sources {
				stays[source] = true
			}
		}
	}
	return buffered(w, plan.Offset, func(out *bufio.Writer) error {
		var text []byte
		return eachLine(work, f.upload, f.upload.Name, func(line []byte, number int) error {
			switch keyword, rest := cutWord(line); string(keyword) {
			case "v":
				if len(stays) == 0 {
					return faultAt(f.upload.Name, number, "the file changed while it was being mended")
				}
				shift := plan.Offset
				if stays[0] {
					shift = scene.Vec{}
				}
				text, stays = appendShifted(text[:0], rest, shift), stays[1:]
			case "vt", "vn":
				text = appendWithPoints(text[:0], line)
			default:
				text = append(text[:0], line...)
			}
			text = append(text, '\n')
			_, err := out.Write(text)
			return err
		})
	})
}

// buffered starts a file with its offset, and runs write on a buffer over w.
func buffered(w io.Writer, offset scene.Vec, write func(*bufio.Writer) error) error {
	out := bufio.NewWriterSize(w, 64<<10)
	fmt.Fprintln(out, "# Centred by Ulpscope. Add the offset to a position to get the original.")
	fmt.Fprintf(out, "# offset%s\n", appendVec(nil, offset))
	if err := write(out); err != nil {
		return err
	}
	return out.Flush()
}

func appendVec(text []byte, v scene.Vec) []byte {
	for _, x := range v {
		text = appendNumber(append(text, ' '), x)
	}
	return text
}

func appendShifted(text, numbers []byte, shift scene.Vec) []byte {
	text = append(text, 'v')
	for _, offset := range shift {
		x, decimals, rest, ok := cutNumber(numbers)
		if !ok {
			break // NaN, in a vertex that nothing uses
		}
		text = appendDifference(append(text, ' '), x, decimals, offset)
		numbers = rest
	}
	if len(numbers) > 0 {
		text = appendWithPoints(append(text, ' '), numbers)
	}
	return text
}

// appendWithPoints turns decimal commas into the points that other programs expect.
func appendWithPoints(text, numbers []byte) []byte {
	if bytes.IndexByte(numbers, ',') >= 0 && bytes.IndexByte(numbers, '.') < 0 {
		numbers = bytes.ReplaceAll(numbers, []byte(","), []byte("."))
	}
	return append(text, numbers...)
}
